import { eastAsianWidth } from 'get-east-asian-width';
import type { RealmRuntime } from '../runtime.js';
import type { Inspector } from './inspect.js';

/** The text of `console.table`, without the last line break. */
export type DrawTable = (data: object, wanted?: string[]) => string;

type Column = [heading: string, cells: string[]];
type Show = (value: unknown) => string;

const TAKES_NO_ROOM = /[\p{Cc}\p{Cf}\p{Me}\p{Mn}]/u;

/** How many of a terminal's columns the text fills. */
function widthOf(text: string): number {
  let width = 0;
  for (const character of text) width += TAKES_NO_ROOM.test(character) ? 0 : eastAsianWidth(character.codePointAt(0)!);
  return width;
}

function draw(columns: Column[]): string {
  const height = columns[0]?.[1].length ?? 0;
  const rows = [
    columns.map(([heading]) => heading),
    ...Array.from({ length: height }, (_, row) => columns.map(([, cells]) => cells[row] ?? '')),
  ];
  const widths = columns.map((_, index) => rows.reduce((most, row) => Math.max(most, widthOf(row[index]!)), 0));
  const rule = (left: string, middle: string, right: string): string =>
    left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  const [head, ...body] = rows.map(
    (row) => `│ ${row.map((cell, index) => cell + ' '.repeat(widths[index]! - widthOf(cell))).join(' │ ')} │`,
  );
  return [rule('┌', '┬', '┐'), head, rule('├', '┼', '┤'), ...body, rule('└', '┴', '┘')].join('\n');
}

function collectionColumns(data: Map<unknown, unknown> | Set<unknown>, show: Show): Column[] {
  const values = [...data.values()].map(show);
  const keys: Column[] = data instanceof Map ? [['Key', [...data.keys()].map(show)]] : [];
  return [['(iteration index)', values.map((_, index) => `${index}`)], ...keys, ['Values', values]];
}

function recordColumns(data: object, wanted: string[] | undefined, show: Show): Column[] {
  // An object and not a Map, because its order is the one that Node shows: numbered columns come first.
  const named: Record<string, string[]> = Object.create(null);
  const plain: string[] = [];
  Object.values(data).forEach((item, row) => {
    const hasFields = Object(item) === item;
    if (!hasFields && wanted === undefined) plain[row] = show(item);
    for (const key of wanted ?? (hasFields ? Object.keys(item) : [])) {
      (named[key] ??= [])[row] = hasFields && Object.hasOwn(item, key) ? show(item[key]) : '';
    }
  });
  const values: Column[] = plain.length > 0 ? [['Values', plain]] : [];
  return [['(index)', Object.keys(data)], ...Object.entries(named), ...values];
}

export default (runtime: RealmRuntime): DrawTable => {
  const { inspect } = runtime.library<Inspector>('inspect');
  const show: Show = (value) => {
    const isLarge = typeof value === 'object' && !Array.isArray(value) && Object.keys(value ?? {}).length > 2;
    return inspect(value, { depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
  };
  return (data, wanted) =>
    draw(
      data instanceof Map || data instanceof Set ? collectionColumns(data, show) : recordColumns(data, wanted, show),
    );
};
