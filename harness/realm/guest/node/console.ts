import type { Inspector } from '../library/inspect.js';
import type { DrawTable } from '../library/table.js';
import type { RealmRuntime } from '../runtime.js';
import type { Output } from './output.js';

/** These write to stderr, or only to a debugger or a terminal, and so are no part of what is printed. */
const SILENT = ['error', 'warn', 'trace', 'assert', 'clear', 'profile', 'profileEnd', 'timeStamp'];

/** How a value prints, where that can be said without loading the inspector. */
function plainText(value: unknown): string | undefined {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return value === 0 && 1 / value < 0 ? '-0' : `${value}`;
  if (typeof value === 'boolean' || value === undefined || value === null) return `${value}`;
  return typeof value === 'bigint' ? `${value}n` : undefined;
}

function plainLine(values: unknown[]): string | undefined {
  if (values.length > 1 && typeof values[0] === 'string' && /%[sdifjoOc%]/.test(values[0])) return undefined;
  let line = '';
  for (let index = 0; index < values.length; index++) {
    const text = plainText(values[index]);
    if (text === undefined) return undefined;
    line += index === 0 ? text : ` ${text}`;
  }
  return line;
}

function duration(ms: number): string {
  return ms < 1000 ? `${Number(ms.toFixed(3))}ms` : `${(ms / 1000).toFixed(3)}s`;
}

export function createConsole(runtime: RealmRuntime, stdout: Output): object {
  let indent = '';
  const counts = new Map<string, number>();
  const startTimes = new Map<string, number>();
  const forget = (): void => {
    indent = '';
    if (counts.size > 0) counts.clear();
    if (startTimes.size > 0) startTimes.clear();
  };
  runtime.on('reset', forget);
  runtime.on('loaded', forget);

  const inspector = (): Inspector => runtime.library('inspect');
  const printLine = (text: string): void => {
    stdout.write(`${indent === '' ? text : indent + text.replaceAll('\n', `\n${indent}`)}\n`);
  };
  const log = (...values: unknown[]): void => {
    if (runtime.printing) printLine(plainLine(values) ?? inspector().format(...values));
  };
  const group = (...label: unknown[]): void => {
    if (label.length > 0) log(...label);
    indent += '  ';
  };
  const timeLog = (label: unknown = 'default', ...values: unknown[]): void => {
    const start = startTimes.get(`${label}`);
    if (start !== undefined) log('%s: %s', `${label}`, duration(runtime.elapsed() - start), ...values);
  };

  const console: Record<string, unknown> = {
    log,
    info: log,
    debug: log,
    dirxml: log,
    dir(value: unknown, options?: object) {
      if (runtime.printing)
        printLine(inspector().inspect(value, { customInspect: value instanceof Error, ...options }));
    },
    table(data: unknown, columns?: string[]) {
      if (typeof data !== 'object' || data === null) log(data);
      else if (runtime.printing) printLine(runtime.library<DrawTable>('table')(data, columns));
    },
    group,
    groupCollapsed: group,
    groupEnd() {
      indent = indent.slice(2);
    },
    count(label: unknown = 'default') {
      const count = (counts.get(`${label}`) ?? 0) + 1;
      counts.set(`${label}`, count);
      log(`${label}: ${count}`);
    },
    countReset(label: unknown = 'default') {
      counts.delete(`${label}`);
    },
    time(label: unknown = 'default') {
      if (!startTimes.has(`${label}`)) startTimes.set(`${label}`, runtime.elapsed());
    },
    timeLog,
    timeEnd(label: unknown = 'default') {
      timeLog(label);
      startTimes.delete(`${label}`);
    },
  };
  for (const name of SILENT) console[name] = () => {};
  runtime.trackChanges(console);
  return console;
}
