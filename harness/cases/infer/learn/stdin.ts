import { distinct } from '../../values.js';
import { choice, coded, union, type Shape } from '../shapes/shape.js';
import { learnTuple } from './arrays.js';
import { inside, type Clues } from './clues.js';
import { learnNumber } from './numbers.js';
import { learnShape } from './shapes.js';

const isNumeral = (line: string): boolean => line !== '' && String(Number(line)) === line;

/** Typed input keeps the lines of one fixed test, since a program's later questions hang on its earlier answers. */
export function learnStdin(texts: string[], clues: Clues): Shape {
  const samples = distinct(texts).map((text) => text.split('\n'));
  const isOneLayout = samples.length > 1 && samples.every(({ length }) => length === samples[0]!.length);
  const layouts = isOneLayout
    ? [sharedLayout(samples, clues)]
    : samples.map((lines) => ownLayout(lines, samples, clues));
  return coded({ kind: 'separated', separator: '\n' }, union(layouts));
}

function lineNames(lines: string[]): string[] {
  return lines.map((_, at) => `line ${at + 1}`);
}

function sharedLayout(samples: string[][], clues: Clues): Shape {
  const tuple = learnTuple(samples, [], lineNames(samples[0]!), inside(clues), learnShape);
  // A line that never changes may be a command.
  const items = tuple.items.map((item, at) => {
    const shown = distinct(samples.map((lines) => lines[at]!));
    return shown.length === 1 ? choice(shown) : item;
  });
  return { ...tuple, items };
}

/** Only numbers change, and not those that may steer the program: a count of what follows, or the last answer. */
function ownLayout(lines: string[], samples: string[][], clues: Clues): Shape {
  const free = samples.flatMap((each) => each.filter((_, at) => isFreeNumber(each, at, samples)).map(Number));
  const numbers = learnNumber(free, inside(clues));
  const range = { ...numbers, min: Math.min(...numbers.seen), max: Math.max(...numbers.seen) };
  const items = lines.map((line, at) =>
    isFreeNumber(lines, at, samples) ? coded({ kind: 'numeral', width: 0 }, range) : choice([line]),
  );
  return { kind: 'tuple', items, names: lineNames(lines), relations: [] };
}

function isFreeNumber(lines: string[], at: number, samples: string[][]): boolean {
  const answersOf = (each: string[]): string[] => (each.at(-1) === '' ? each.slice(0, -1) : each);
  const after = answersOf(lines).length - at - 1;
  const isCount = [after, lines[at + 1]?.split(' ').length].includes(Number(lines[at])) && at === 0;
  const isEnd = after === 0 && samples.length > 1 && samples.every((each) => answersOf(each).at(-1) === lines[at]);
  return isNumeral(lines[at]!) && !isCount && !isEnd;
}
