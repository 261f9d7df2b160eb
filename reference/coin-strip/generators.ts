// Inputs for the random tests. Every strip has nine cells and four coins.

interface Draw {
  int(min: number, max: number): number;
  pick<Item>(items: readonly Item[]): Item;
  shuffle<Item>(items: readonly Item[]): Item[];
}

type MoveTest = { args: [coins: string[], position: number, places: number] };

/** A strip that holds `part` somewhere, and the position of that part's last cell. */
function stripAround(draw: Draw, part: string[]): [coins: string[], position: number] {
  const coinsLeft = 4 - part.filter((cell) => cell === '$').length;
  const rest = draw.shuffle([...'$'.repeat(coinsLeft).padEnd(9 - part.length, '-')]);
  const before = draw.int(0, rest.length);
  return [[...rest.slice(0, before), ...part, ...rest.slice(before)], before + part.length];
}

function drawStrip(draw: Draw): string[] {
  return draw.shuffle([...'$$$$-----']);
}

/** There are 126 strips, and no input is used twice: a count of 126 tries them all. */
export function anyStrip(draw: Draw): { args: [coins: string[]] } {
  return { args: [drawStrip(draw)] };
}

export function stripAndPosition(draw: Draw): { args: [coins: string[], position: number] } {
  return { args: [drawStrip(draw), draw.int(-2, 12)] };
}

/** Mistakes gather at the ends of the strip, so those get a test of their own. */
export function stripAndEnd(draw: Draw): { args: [coins: string[], position: number] } {
  return { args: [drawStrip(draw), draw.pick([1, 9])] };
}

export function freeMove(draw: Draw): MoveTest {
  const places = draw.int(1, 5);
  return { args: [...stripAround(draw, [...'-'.repeat(places), '$']), places] };
}

/** A move with just one coin in its way, which is the easiest kind to overlook. */
function blockedMove(draw: Draw): MoveTest {
  const places = draw.int(1, 6);
  const path = draw.shuffle([...'$'.padEnd(places, '-')]);
  return { args: [...stripAround(draw, [...path, '$']), places] };
}

export function freeOrBlockedMove(draw: Draw): MoveTest {
  return draw.pick([freeMove, blockedMove])(draw);
}

/** Any coin by any number of places, also backwards and off the strip. */
export function anyMove(draw: Draw): MoveTest {
  const [coins, position] = stripAround(draw, ['$']);
  return { args: [coins, position, draw.int(-2, 10)] };
}

export function typedInteger(draw: Draw): { stdin: string } {
  return { stdin: `${draw.int(-20, 120)}\n` };
}
