// Inputs for the random tests. A round's generator keeps to its own rule, so that one mistake costs few marks.

interface Draw {
  int(min: number, max: number): number;
  pick<Item>(items: readonly Item[]): Item;
  shuffle<Item>(items: readonly Item[]): Item[];
}

type Square = [row: number, column: number];
type Call = [method: string, row: number, column: number] | { wait: number };
type RoundTest = { new: []; calls: Call[] };

const roll = (square: Square): Call => ['roll', ...square];
const click = (square: Square): Call => ['colour', ...square];
const look = (square: Square): Call => ['colourAt', ...square];
const take = (square: Square): Call[] => [roll(square), click(square)];
const mirrored = ([row, column]: Square): Square => [column, row];
const round = (calls: Call[]): RoundTest => ({ new: [], calls });

function allSquares(): Square[] {
  return [1, 2, 3, 4].flatMap((row) => [1, 2, 3, 4].map((column): Square => [row, column]));
}

function times<Item>(count: number, make: () => Item[]): Item[] {
  return Array.from({ length: count }, make).flat();
}

/** A square with those that are easily taken for it: its mirror image, and one each in its row and its column. */
function lookalikes(draw: Draw): Square[] {
  const [row, column] = draw.pick(allSquares());
  return [[row, column], mirrored([row, column]), [row, (column % 4) + 1], [(row % 4) + 1, column]];
}

/** Rolls among the given squares, of which none comes up three times running. */
function rollsAmong(draw: Draw, squares: Square[], count: number): Square[] {
  const rolled: Square[] = [];
  while (rolled.length < count) {
    rolled.push(
      draw.pick(squares.filter((next) => `${next}` !== `${rolled.at(-1)}` || `${next}` !== `${rolled.at(-2)}`)),
    );
  }
  return rolled;
}

/** Colours the squares in order, now and then after a click that does not count. */
function colourAll(draw: Draw, squares: Square[]): Call[] {
  return squares.flatMap((square, done) => {
    const detour = draw.pick(['none', 'none', 'none', 'early click', 'taken square']);
    if (detour === 'early click') return [click(square), ...take(square)];
    return detour === 'taken square' && done > 0
      ? [...take(draw.pick(squares.slice(0, done))), ...take(square)]
      : take(square);
  });
}

function someSquares(draw: Draw): Square[] {
  return draw.shuffle(allSquares()).slice(0, draw.int(1, 15));
}

export function rightAndWrongClicks(draw: Draw): RoundTest {
  const squares = lookalikes(draw);
  const clicks = (rolled: Square): Call[] =>
    times(draw.pick([1, 1, 2, 0]), () => [click(draw.pick([rolled, rolled, ...squares]))]);
  return round(rollsAmong(draw, squares, draw.int(1, 8)).flatMap((square) => [roll(square), ...clicks(square)]));
}

export function partOfTheGrid(draw: Draw): RoundTest {
  return round(colourAll(draw, someSquares(draw)));
}

export function colourThenLook(draw: Draw): RoundTest {
  const squares = someSquares(draw);
  return round([...colourAll(draw, squares), ...squares.flatMap((square) => [look(square), look(mirrored(square))])]);
}

/** Near misses, then three equal rolls with or without clicks between them, then play that must be ignored. */
export function threeEqualRolls(draw: Draw): RoundTest {
  const squares = lookalikes(draw);
  const last = draw.pick(squares);
  const rolls = [...rollsAmong(draw, squares, draw.int(0, 6)), last, last, last];
  const play = rolls.flatMap((square) => draw.pick([[roll(square)], take(square)]));
  return round([...play, click(last), ...take(draw.pick(allSquares()))]);
}

/** All sixteen squares, then three equal rolls that must not change the ending. */
export function fullGrid(draw: Draw): RoundTest {
  const squares = draw.shuffle(allSquares());
  const after = draw.pick(squares);
  return round([...colourAll(draw, squares), ...times(3, () => take(after))]);
}

/** Waits between the moves of a round that may end either way, and after it. */
export function timedRound(draw: Draw): RoundTest {
  const wait = (): Call => ({ wait: draw.pick([1000, 500, 1, 999, 250, 1500, 2750, 12_345]) });
  const squares = draw.shuffle(allSquares());
  const play = draw.pick([take(squares[0]), times(3, () => [roll(squares[0])]), squares.flatMap(take)]);
  const timed = play.flatMap((call) => (draw.int(0, 2) === 2 ? [wait(), call] : [call]));
  return round([wait(), ...timed, wait(), ...times(3, () => [roll(squares[1])]), wait()]);
}

/** Two results that are often equal, or one apart, in score or in time. */
export function twoResults(draw: Draw): { args: { score: number; seconds: number }[] } {
  const near = (value: number, most: number): number =>
    Math.min(most, Math.max(0, draw.pick([value, value + 1, value - 1, draw.int(0, most)])));
  const first = { score: draw.int(0, 100), seconds: draw.int(0, 4000) };
  return { args: [first, { score: near(first.score, 100), seconds: near(first.seconds, 4000) }] };
}
