// Wrong. An earlier roll's square can still be coloured, and the timer runs on after the round.
import { rollDice } from './dice.js';

const $ = (id: string) => document.getElementById(id) as HTMLButtonElement;
const COLOURS = ['green', 'yellow', 'red'];
const results: { score: number; seconds: number }[] = [];
let score = 0;
let seconds = 0;
let coloured = 0;
let repeats = 0;
let lastRoll = '';
let interval = 0;

function say(id: string, text: string) {
  $(id).textContent = text;
  $(id).hidden = text === '';
}

function showTime() {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  say('timer', parts.map((part) => String(Math.floor(part)).padStart(2, '0')).join(':'));
}

function clearRolled() {
  document.querySelector('.rolled')?.classList.remove('rolled');
}

function winner(): string {
  const [one, two] = results;
  if (one.score > two.score) return one.seconds > two.seconds ? 'Tie' : 'Player 1 wins';
  if (two.score > one.score) return two.seconds > one.seconds ? 'Tie' : 'Player 2 wins';
  if (one.seconds === two.seconds) return 'Tie';
  return one.seconds < two.seconds ? 'Player 1 wins' : 'Player 2 wins';
}

function endRound(why: string) {
  clearRolled();
  results.push({ score, seconds });
  say('ending', why);
  $('roll').disabled = true;
  $('start').disabled = results.length === 2;
  if (results.length === 2) say('result', winner());
}

for (let row = 1; row <= 4; row++) {
  const line = document.querySelector('table')!.insertRow();
  for (let column = 1; column <= 4; column++) {
    const cell = line.insertCell();
    cell.id = `r${row}c${column}`;
    cell.className = 'square';
    cell.onclick = () => {
      if (!cell.classList.contains('rolled')) return;
      cell.className = `square done ${COLOURS[coloured++ % 3]}`;
      score += row * column;
      say('score', String(score));
      if (coloured === 16) endRound('Full grid');
    };
  }
}

$('start').onclick = () => {
  score = seconds = coloured = 0;
  lastRoll = '';
  document.querySelectorAll('.square').forEach((cell) => (cell.className = 'square'));
  say('player', String(results.length + 1));
  say('score', '0');
  say('dice', '');
  say('ending', '');
  showTime();
  clearInterval(interval);
  interval = window.setInterval(() => {
    seconds++;
    showTime();
  }, 1000);
  $('start').disabled = true;
  $('roll').disabled = false;
};

$('roll').onclick = () => {
  const [row, column] = rollDice();
  const roll = `${row}, ${column}`;
  repeats = roll === lastRoll ? repeats + 1 : 1;
  lastRoll = roll;
  say('dice', roll);
  const cell = $(`r${row}c${column}`);
  if (!cell.classList.contains('done')) cell.classList.add('rolled');
  if (repeats === 3) endRound('Three the same');
};
