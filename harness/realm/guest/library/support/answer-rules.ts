export type Pattern = string | number | RegExp | ((answer: string) => unknown);
type Patterns = Pattern | Pattern[] | null;

/** The options of `readline-sync` that bear on what is printed or returned. */
export interface AnswerOptions {
  prompt?: string;
  limit?: Patterns;
  limitMessage?: string;
  defaultInput?: string;
  trueValue?: Patterns;
  falseValue?: Patterns;
  caseSensitive?: boolean;
  keepWhitespace?: boolean;
  guide?: boolean;
  cancel?: boolean | string;
}

export const listOf = (patterns: Patterns | undefined): Pattern[] => [patterns ?? []].flat();

export function matches(answer: string, patterns: Patterns | undefined, { caseSensitive }: AnswerOptions): boolean {
  const fold = (text: string): string => (caseSensitive ? text : text.toLowerCase());
  return listOf(patterns).some((pattern) => {
    if (typeof pattern === 'string') return fold(pattern) === fold(answer);
    if (typeof pattern === 'number') return pattern === parseFloat(answer);
    return typeof pattern === 'function' ? pattern(answer) : pattern.test(answer);
  });
}

export function meaningOf(answer: string, options: AnswerOptions): string | boolean {
  if (matches(answer, options.trueValue, options)) return true;
  return matches(answer, options.falseValue, options) ? false : answer;
}

/** The single keys that a limit such as `'yn'` or `'$<1-5>'` allows. */
export function keysOf(limit: Patterns | undefined): string[] {
  const range = (_: string, first: string, last: string): string => {
    const [from, to] = [first.charCodeAt(0), last.charCodeAt(0)];
    return String.fromCharCode(...Array.from({ length: to - from + 1 }, (_, offset) => from + offset));
  };
  const written = listOf(limit).filter((pattern) => Object(pattern) !== pattern);
  return [...written.join('').replace(/\$<(.)-(.)>/g, range)];
}

/** Keys as a question lists them: `y/n`, `1, 2, 0` or `1...5 / 0`. */
export function guideTo(keys: string[]): string {
  const runs: string[][] = [];
  for (const key of keys) {
    const run = runs.at(-1);
    if (run && key.charCodeAt(0) === run.at(-1)!.charCodeAt(0) + 1) run.push(key);
    else runs.push([key]);
  }
  const parts = runs.flatMap((run) => (run.length > 3 ? [`${run[0]}...${run.at(-1)}`] : run));
  return parts.join(parts.length > 2 ? ', ' : parts.length < keys.length ? ' / ' : '/');
}

/** Fills in `$<name>`, and `$<(before)name(after)>`, whose extra texts are left out with an empty value. */
export function fillIn(text: string, values: Record<string, string>): string {
  return text.replace(/\$<(?:\((.*?)\))?(\w+)(?:\((.*?)\))?>/g, (whole, before = '', name: string, after = '') => {
    if (!Object.hasOwn(values, name)) return whole;
    return values[name] === '' ? '' : before + values[name] + after;
  });
}
