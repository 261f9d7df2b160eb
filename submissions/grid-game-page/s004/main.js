// Wrong. Three equal rolls end a round even if they are not in a row, and the winner's time is not rounded down.
import { rollDice } from './dice.js';

const done = [];
let round = null;

const pad = (number) => String(Math.floor(number)).padStart(2, '0');
const elapsed = (one) => Math.floor(((one.end ?? performance.now()) - one.start) / 1000);
const clock = (s) => `<span>${pad(s / 3600)}</span>:<span>${pad((s / 60) % 60)}</span>:<span>${pad(s % 60)}</span>`;
const isOpen = (id) => round && !round.why && round.rolls[0] === id && !round.colours[id];

function result() {
  const [a, b] = done.map((one) => ({ score: one.score, time: one.end - one.start }));
  const beats = (x, y) => (x.score > y.score && x.time <= y.time) || (x.score === y.score && x.time < y.time);
  return beats(a, b) ? 'Player <b>1</b> wins' : beats(b, a) ? 'Player <b>2</b> wins' : 'Tie';
}

function square(index) {
  const [row, column] = [1 + Math.floor(index / 4), 1 + (index % 4)];
  const id = `r${row}c${column}`;
  return `<button id="${id}" class="square ${isOpen(id) ? 'rolled' : ''}" ${isOpen(id) ? '' : 'disabled'}
    style="background-color: ${round?.colours[id] ?? '#fff'}">${row * column}</button>`;
}

function draw() {
  const isRunning = round && !round.why;
  const last = round?.rolls[0];
  document.querySelector('#app').innerHTML = `
    <header>
      <div>Player <b id="player">${round?.player ?? 1}</b></div>
      <div>Score <b id="score">${round?.score ?? 0}</b></div>
      <div id="timer">${clock(round ? elapsed(round) : 0)}</div>
      <div id="dice">${last ? `${last[1]}, ${last[3]}` : ''}</div>
    </header>
    <div id="board">${Array.from({ length: 16 }, (_, index) => square(index)).join('')}</div>
    <input type="button" id="start" value="Start" ${isRunning || done.length === 2 ? 'disabled' : ''}>
    <input type="button" id="roll" value="Roll" ${isRunning ? '' : 'disabled'}>
    ${round?.why ? `<p id="ending">${round.why}</p>` : ''}
    ${done.length === 2 ? `<h2 id="result">${result()}</h2>` : ''}`;
}

function finish(why) {
  done.push(Object.assign(round, { why, end: performance.now() }));
}

document.addEventListener('click', ({ target: { id } }) => {
  if (id === 'start') {
    round = { player: done.length + 1, start: performance.now(), score: 0, rolls: [], colours: {} };
  } else if (id === 'roll') {
    const [row, column] = rollDice();
    round.rolls.unshift(`r${row}c${column}`);
    if (round.rolls.filter((roll) => roll === round.rolls[0]).length === 3) finish('Three the same');
  } else if (isOpen(id)) {
    const count = Object.keys(round.colours).length;
    round.colours[id] = ['green', 'yellow', 'red'][count % 3];
    round.score += id[1] * id[3];
    if (count === 15) finish('Full grid');
  }
  draw();
});

function tick() {
  if (round) document.querySelector('#timer').innerHTML = clock(elapsed(round));
  requestAnimationFrame(tick);
}

draw();
tick();
