import type { Value } from '../../../model/value.js';
import { distinct, leavesOf } from '../../values.js';
import { isRelated, measure } from '../shapes/relations.js';
import type { Measure, Relation, TupleShape } from '../shapes/shape.js';
import { wordsOf, type Clues } from './clues.js';

const MOST_ITEMS = 8;
const INDEX_NAME = /^(i|j|x|y|r|c|lo|hi|low|high|left|right|from)$|\b(index|idx|pos|position|row|col|column|start)\b/;

type Compare = Extract<Relation, { kind: 'compare' }>;

/** What holds between the items of all the sample tuples. Equalities come first, since drawing mends in this order. */
export function learnRelations(rows: Value[][], tuple: TupleShape, clues: Clues): Relation[] {
  if (rows.length === 0 || tuple.items.length > MOST_ITEMS) return [];
  const holds = (relation: Relation): boolean => rows.every((row) => isRelated(row, relation, tuple.items));
  const dates = possibleDates(rows, tuple).filter(holds);
  if (dates.length > 0) return dates;
  const places = [...tuple.items.keys()];
  const pairs = places.flatMap((a) => places.filter((b) => b !== a).map((b): [number, number] => [a, b]));
  const compared = pairs.flatMap(([a, b]) => comparisons(rows, tuple, a, b).flatMap((each) => each.find(holds) ?? []));
  const equal = compared.filter(({ operator }) => operator === '=');
  const isSettled = ({ left, right }: Compare): boolean =>
    equal.some((other) => [other.left.at, other.right.at].every((at) => at === left.at || at === right.at));
  const ordered = compared.filter((relation) => relation.operator === '<=' && !isSettled(relation));
  const others = [...pairs.flatMap(([a, b]) => memberships(rows, a, b)), ...triangles(tuple, clues)];
  return [...equal, ...ordered, ...others.filter(holds)];
}

/** Lists of guesses, each from the strictest down. */
function comparisons(rows: Value[][], { items, names }: TupleShape, a: number, b: number): Compare[][] {
  const read = (what: Measure): number[] => rows.flatMap((row) => measure(row, what, items) ?? []);
  const isKnown = (what: Measure): boolean => read(what).length >= Math.min(2, rows.length);
  const isCount = (what: Measure): boolean => read(what).every((each) => Number.isInteger(each) && each >= 0);
  const guesses = (from: Measure['of'], to: Measure['of'], rules: [Compare['operator'], number][]): Compare[] => {
    const [left, right]: [Measure, Measure] = [
      { at: a, of: from },
      { at: b, of: to },
    ];
    if (!isKnown(left) || !isKnown(right) || (from !== to && !(isCount(left) && isCount(right)))) return [];
    const isHard = (operator: string): boolean => operator === '=' && from !== 'value';
    const isShown = (operator: string): boolean => operator === '<=' || from !== 'value' || rows.length > 1;
    const shown = rules.filter(([operator]) => isShown(operator));
    return shown.map(([operator, offset]) => ({
      kind: 'compare',
      left,
      right,
      operator,
      offset,
      ...(!isHard(operator) && { soft: true }),
    }));
  };
  // A count may reach the length even where no sample's does. An index may not.
  const isIndex = INDEX_NAME.test(wordsOf(names[a]!)) || read({ at: a, of: 'value' }).includes(0);
  const within: [Compare['operator'], number][] = [
    ['=', 0],
    ['=', -1],
    ...(isIndex ? [['<=', -1] as ['<=', number]] : []),
    ['<=', 0],
  ];
  const whole = items[b]!;
  const isCoded = whole.kind === 'coded' && whole.codec.kind !== 'characters';
  const isNumber = (at: number): boolean => isKnown({ at, of: 'value' });
  if (isNumber(a) && isNumber(b)) return [guesses('value', 'value', [['<=', 0]])];
  if (isNumber(a)) {
    const sizes = [...(isCoded ? guesses('value', 'parts', within) : []), ...guesses('value', 'length', within)];
    return [
      sizes,
      Array.isArray(rows[0]![b]) && rows[0]![b].some(Array.isArray) ? guesses('value', 'width', within) : [],
    ];
  }
  if (isNumber(b))
    return [
      guesses(
        'largest',
        'value',
        read({ at: a, of: 'largest' }).length >= 3 && /^(n|size|count)$/.test(names[b]!)
          ? [
              ['<=', -1],
              ['<=', 0],
            ]
          : [],
      ),
    ];
  const equal: [Compare['operator'], number][] = a > b ? [['=', 0]] : [];
  const isOneLong = read({ at: a, of: 'length' }).every((length) => length === 1);
  if (isOneLong) return [];
  return [
    guesses('length', 'length', [...equal, ['=', -1], ['<=', 0]]),
    rows.every((row) => Array.isArray(row[b]) && row[b].every(Array.isArray))
      ? [...guesses('width', 'width', equal), ...guesses('length', 'width', [['=', 0]])]
      : [],
  ];
}

function memberships(rows: Value[][], item: number, of: number): Relation[] {
  const types = (at: number): number =>
    distinct(rows.flatMap((row) => leavesOf(row[at]!).map((leaf) => typeof leaf))).length;
  const sameType: Relation[] = item > of && types(item) > 1 && types(of) > 1 ? [{ kind: 'same-type', item, of }] : [];
  const isSame = rows.every((row) => row[item] === row[of]);
  return isSame ? sameType : [...sameType, { kind: 'member', item, of, soft: true }];
}

function triangles({ items }: TupleShape, { task }: Clues): Relation[] {
  return items.length === 3 && /triang/.test(task) ? [{ kind: 'triangle', soft: true }] : [];
}

/** By the names of parameters, or by a four-digit year at one end of three numbers. */
function possibleDates(rows: Value[][], { names }: TupleShape): Relation[] {
  const [year, month, day] = [/^(year|y)$/, /^(month|m)$/, /^(day|d)$/].map((name) =>
    names.findIndex((each) => name.test(each)),
  );
  if (month! >= 0 && day! >= 0) return [{ kind: 'date', month: month!, day: day!, ...(year! >= 0 && { year }) }];
  const isYear = (at: number): boolean =>
    rows.every((row) => typeof row[at] === 'string' && /^[12]\d{3}$/.test(row[at]));
  if (isYear(0)) return names.length >= 3 ? [{ kind: 'date', year: 0, month: 1, day: 2 }] : [];
  return isYear(2) ? [0, 1].map((at) => ({ kind: 'date', year: 2, month: at, day: 1 - at })) : [];
}
