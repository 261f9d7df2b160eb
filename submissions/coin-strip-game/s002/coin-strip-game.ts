// Sample: right, with readline, and with Math.random for the deal.

import * as readline from 'node:readline/promises';

function createCoinsList(): string[] {
  const coins = [...'-$-$-$-$-'];
  for (let i = 0; i < 4; i++) coins.push(...coins.splice(Math.floor(Math.random() * 9), 1));
  return coins;
}

const terminal = readline.createInterface({ input: process.stdin, output: process.stdout });
const finished = (coins: string[]) => coins.join('') === '$$$$-----';

async function turn(coins: string[]): Promise<void> {
  const from = Number(await terminal.question('Enter position number of coin: ')) - 1;
  if (coins[from] !== '$') return console.log('ERROR: Invalid position number!');
  const to = from - Number(await terminal.question('Enter number of places to move coin: '));
  if (to >= from || coins[to] !== '-' || coins.slice(to, from).includes('$'))
    return console.log('ERROR: Invalid move!');
  [coins[from], coins[to]] = ['-', '$'];
}

async function play(): Promise<void> {
  console.log(`${'*'.repeat(15)}\nCOIN STRIP GAME\n${'*'.repeat(15)}`);
  let coins: string[];
  do {
    coins = createCoinsList();
  } while (finished(coins));
  let player = 2;
  while (!finished(coins)) {
    player = 3 - player;
    console.log(`123456789\n---------\n${coins.join('')}\nPLAYER NUMBER: ${player}`);
    await turn(coins);
  }
  console.log('='.repeat(29));
  console.log('** Y O U   H A V E   W O N **');
  console.log(`       PLAYER NUMBER: ${player}`);
  console.log('='.repeat(29));
  terminal.close();
}

play();
