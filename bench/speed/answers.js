// Ways of answering each coin-strip question. None of the wrong ones loops for ever, since vitest would never finish.
export const rightAnswers = {
  'displayBanner(): void': [
    "const stars = '*'.repeat(15);\nconsole.log(stars);\nconsole.log('COIN STRIP GAME');\nconsole.log(stars);",
    "console.log('***************\\nCOIN STRIP GAME\\n***************');",
  ],
  'getPositionNumberFromUser(): number': [
    "return parseInt(prompt('Enter position number of coin: '), 10);",
    "const answer = prompt('Enter position number of coin: ');\nreturn Number(answer);",
  ],
  'getNumberPlacesToMove(): number': [
    "return Number(prompt('Enter number of places to move coin: '));",
    "const answer = prompt('Enter number of places to move coin: ');\nreturn parseInt(answer);",
  ],
  'getNextPlayerNum(player: number): number': ['return 3 - player;', 'if (player === 1) {\n  return 2;\n}\nreturn 1;'],
  'congratulatePlayer(player: number): void': [
    "const line = '='.repeat(29);\nconsole.log(line);\nconsole.log('** Y O U   H A V E   W O N **');\nconsole.log('       PLAYER NUMBER:', player);\nconsole.log(line);",
    "for (const line of ['='.repeat(29), '** Y O U   H A V E   W O N **', `${' '.repeat(7)}PLAYER NUMBER: ${player}`, '='.repeat(29)]) {\n  console.log(line);\n}",
  ],
  'displayCoinsList(coins: string[]): void': [
    "console.log('123456789');\nconsole.log('-'.repeat(9));\nconsole.log(coins.join(''));",
    "let cells = '';\nfor (const cell of coins) cells += cell;\nconsole.log(`123456789\\n---------\\n${cells}`);",
  ],
  'checkGameFinished(coins: string[]): boolean': [
    "return coins.slice(0, 4).every((cell) => cell === '$');",
    "for (let i = 0; i < 4; i++) {\n  if (coins[i] !== '$') return false;\n}\nreturn true;",
  ],
  'moveRandomCharacterToEnd(coins: string[]): void': [
    'const index = random.randrange(coins.length);\ncoins.push(coins.splice(index, 1)[0]);',
    'const index = random.randint(0, coins.length - 1);\nconst cell = coins[index];\nfor (let i = index; i < coins.length - 1; i++) coins[i] = coins[i + 1];\ncoins[coins.length - 1] = cell;',
    'const index = Math.floor(Math.random() * coins.length);\ncoins.push(...coins.splice(index, 1));',
  ],
  'createCoinsList(): string[]': [
    "const coins = '-$-$-$-$-'.split('');\nfor (let i = 0; i < 4; i++) moveRandomCharacterToEnd(coins);\nreturn coins;",
    "const coins = ['-', '$', '-', '$', '-', '$', '-', '$', '-'];\nlet moves = 4;\nwhile (moves-- > 0) moveRandomCharacterToEnd(coins);\nreturn coins;",
  ],
  'validateIndex(coins: string[], position: number): boolean': [
    "return position >= 1 && position <= coins.length && coins[position - 1] === '$';",
    "if (position < 1 || position > 9) return false;\nreturn coins[position - 1] === '$';",
  ],
  'validateMove(coins: string[], position: number, places: number): boolean': [
    "if (places < 1 || position - places < 1) return false;\nreturn coins.slice(position - 1 - places, position - 1).every((cell) => cell === '-');",
    "if (places < 1 || places >= position) return false;\nfor (let step = 1; step <= places; step++) {\n  if (coins[position - 1 - step] === '$') return false;\n}\nreturn true;",
  ],
  'moveDollarToTheLeft(coins: string[], position: number, places: number): void': [
    "coins[position - 1] = '-';\ncoins[position - 1 - places] = '$';",
    'const from = position - 1;\n[coins[from], coins[from - places]] = [coins[from - places], coins[from]];',
  ],
};

export const wrongAnswers = [
  ['displayBanner', "console.log('**************\\nCOIN STRIP GAME\\n**************');"],
  ['getPositionNumberFromUser', "return prompt('Enter position number of coin: ') as unknown as number;"],
  ['getNextPlayerNum', 'return player + 1;'],
  ['displayCoinsList', "console.log('123456789');\nconsole.log('---------');\nconsole.log(coins);"],
  ['checkGameFinished', "return coins.slice(0, 3).every((cell) => cell === '$');"],
  ['moveRandomCharacterToEnd', 'coins.push(...coins.splice(Math.floor(Math.random() * (coins.length - 1)), 1));'],
  ['validateIndex', "return coins[position] === '$';"],
  ['validateMove', "return places >= 1 && coins[position - 1 - places] === '-';"],
  ['validateMove', "return places < position && !coins.slice(position - 1 - places, position - 1).includes('$');"],
  ['moveDollarToTheLeft', "const moved = [...coins];\nmoved[position - 1] = '-';\nmoved[position - 1 - places] = '$';"],
];
