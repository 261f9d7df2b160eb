import { format, objDisplay } from '@vitest/utils/display';

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A table written as a template: a row of headings between bars, and then the values. */
export function rowsOfTemplate([headings = '']: readonly string[], values: unknown[]): object[] {
  const names = headings
    .split('|')
    .map((name) => name.trim())
    .filter(Boolean);
  return Array.from({ length: Math.floor(values.length / names.length) }, (_, row) =>
    Object.fromEntries(names.map((name, column) => [name, values[row * names.length + column]])),
  );
}

/** The title of one row of `.each`, with its `%s` and `$name` filled in. */
export function eachTitle(template: string, items: unknown[], index: number): string {
  let next = 0;
  return template.replace(/%[%#$sdifjoOp]|\$[\w$]+(\.\w+)*/g, (mark) => {
    if (mark === '%%') return '%';
    if (mark === '%#' || mark === '%$') return `${mark === '%#' ? index : index + 1}`;
    if (mark[0] === '%') return next < items.length ? format(mark.replace('%p', '%o'), items[next++]) : mark;
    const path = mark.slice(1).split('.');
    const holder = /^\d+$/.test(path[0] ?? '') ? items : items[0];
    if (!isRecord(holder) && holder !== items) return mark;
    return objDisplay(
      path.reduce<unknown>((value, name) => (value as Record<string, unknown> | undefined)?.[name], holder),
    );
  });
}
