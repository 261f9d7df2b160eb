// Whole plays for the random tests. Each chooses its own seed, so it knows the deal and can play it to a win.

interface Draw {
  int(min: number, max: number): number;
  pick<Item>(items: readonly Item[]): Item;
}

type Play = { seed: number; stdin: string };

const POSITIONS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

const isWon = (strip: string[]): boolean => strip.indexOf('-') === 4;

/** The strip that the game starts from under a seed. Importing the game would play it, so the deal is repeated here. */
function dealFor(seed: number): string[] {
  random.seed(seed);
  for (;;) {
    const strip = [...'-$-$-$-$-'];
    for (let move = 0; move < 4; move++) strip.push(...strip.splice(random.randrange(9), 1));
    if (!isWon(strip)) return strip;
  }
}

/** How many empty cells lie directly left of a position. */
function roomAt(strip: string[], position: number): number {
  const left = strip.slice(0, position - 1);
  return left.length - 1 - left.lastIndexOf('$');
}

function coinPositions(strip: string[]): number[] {
  return POSITIONS.filter((position) => strip[position - 1] === '$');
}

/** Makes a move on the strip, and returns what is typed for it. */
function goodTurn(draw: Draw, strip: string[]): number[] {
  const position = draw.pick(coinPositions(strip).filter((coin) => roomAt(strip, coin) > 0));
  // Counted down from the longest move, so that a failing play shrinks to a short one.
  const places = roomAt(strip, position) - draw.int(0, roomAt(strip, position) - 1);
  strip[position - 1] = '-';
  strip[position - 1 - places] = '$';
  return [position, places];
}

function badPosition(draw: Draw, strip: string[]): number[] {
  return [draw.pick([...POSITIONS, 0, 10, -1, 12].filter((position) => strip[position - 1] !== '$'))];
}

/** Onto a coin, over one, off the strip, nowhere or backwards. */
function badMove(draw: Draw, strip: string[]): number[] {
  const position = draw.pick(coinPositions(strip));
  const room = roomAt(strip, position);
  return [position, draw.pick([room + 1, room + 2, room + 3, position, 0, -1])];
}

function play(draw: Draw, mostMistakes: number): Play {
  const seed = draw.int(0, 99_999);
  const strip = dealFor(seed);
  const typed: number[] = [];
  let mistakes = 0;
  while (!isWon(strip)) {
    const turn = mistakes < mostMistakes ? draw.pick([goodTurn, goodTurn, badPosition, badMove, badMove]) : goodTurn;
    if (turn !== goodTurn) mistakes++;
    typed.push(...turn(draw, strip));
  }
  return { seed, stdin: `${typed.join('\n')}\n` };
}

export function cleanPlay(draw: Draw): Play {
  return play(draw, 0);
}

export function playWithMistakes(draw: Draw): Play {
  return play(draw, 12);
}
