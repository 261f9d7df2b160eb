// `describe`, `it` and the hooks.
import { format, objDisplay } from '@vitest/utils/display';
import { isWithin } from '../../../model/suite.js';
import { readFixtures } from './fixtures.js';
import type { Block, DeclaredTest, EachRow, Fixture, Step } from './tree.js';

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A table written as a template: a row of headings between bars, and then the values. */
function rowsOfTemplate([headings = '']: readonly string[], values: unknown[]): object[] {
  const names = headings
    .split('|')
    .map((name) => name.trim())
    .filter(Boolean);
  return Array.from({ length: Math.floor(values.length / names.length) }, (_, row) =>
    Object.fromEntries(names.map((name, column) => [name, values[row * names.length + column]])),
  );
}

/** The title of one row of `.each`, with its `%s` and `$name` filled in. */
function eachTitle(template: string, items: unknown[], index: number): string {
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

interface TestOptions {
  skip?: boolean;
  todo?: boolean;
  only?: boolean;
  fails?: boolean;
  failing?: boolean;
  timeout?: number;
  retry?: number | { count?: number };
  row?: EachRow;
  fixtures?: Fixture[];
}

type Kind = 'test' | 'block';
type Declare = (title: unknown, ...rest: unknown[]) => void;

const MODIFIERS = ['skip', 'todo', 'only', 'fails', 'failing', 'concurrent', 'sequential', 'shuffle'];

function newBlock(title: string, mode: Block['mode'], body?: Step): Block {
  const hooks = { beforeAll: [], afterAll: [], beforeEach: [], afterEach: [] };
  return { kind: 'block', title, mode, body, children: [], hooks };
}

export const root = newBlock('', 'run');
let current = root;
let isCollected = false;

const titleOf = (title: unknown): string => (typeof title === 'function' ? title.name : String(title));

function add(kind: Kind, title: unknown, rest: unknown[], modifiers: TestOptions): void {
  if (isCollected) throw new Error('A test or describe cannot be declared inside a test. Move it out of there.');
  const body = rest.find((part): part is Step => typeof part === 'function');
  const options: TestOptions = {
    ...modifiers,
    ...(rest.find((part) => typeof part === 'object') as TestOptions | undefined),
  };
  const timeoutMs = rest.find((part) => typeof part === 'number') ?? options.timeout;
  const mode = options.skip || options.todo || !body ? 'skip' : options.only ? 'only' : 'run';
  const { row, fixtures = [], retry, fails, failing } = options;
  const retries = typeof retry === 'object' ? retry.count : retry;
  if (kind === 'block') {
    const fillRow = row && body && ((): unknown => body(...row.args));
    return void current.children.push({ ...newBlock(titleOf(title), mode, fillRow ?? body), timeoutMs, retries });
  }
  current.children.push({
    ...{ kind, title: titleOf(title), mode, body, row, fixtures, timeoutMs, retries },
    isMeantToFail: Boolean(fails ?? failing),
    origin: new Error(),
  });
}

/** `each` spreads a row that is a list over the body's parameters; `for` hands it over whole. */
function tabled(
  kind: Kind,
  modifiers: TestOptions,
  spreads: boolean,
): (table: unknown[], ...values: unknown[]) => Declare {
  return (table, ...values) =>
    (title, ...rest) => {
      const rows = 'raw' in table ? rowsOfTemplate(table as string[], values) : [...table];
      const isSpread = spreads && rows.every(Array.isArray);
      rows.forEach((cells, index) => {
        const row = { args: isSpread ? (cells as unknown[]) : [cells], hasContext: !spreads };
        const filled = eachTitle(titleOf(title), Array.isArray(cells) ? cells : [cells], index);
        add(kind, filled, rest, { ...modifiers, row });
      });
    };
}

function chain(kind: Kind, modifiers: TestOptions = {}): Declare {
  const declare: Declare = (title, ...rest) => add(kind, title, rest, modifiers);
  const changed = (more: TestOptions): Declare => chain(kind, { ...modifiers, ...more });
  for (const name of MODIFIERS) Object.defineProperty(declare, name, { get: () => changed({ [name]: true }) });
  return Object.assign(declare, hooks, {
    each: tabled(kind, modifiers, true),
    for: tabled(kind, modifiers, false),
    skipIf: (condition: unknown) => (condition ? changed({ skip: true }) : declare),
    runIf: (condition: unknown) => (condition ? declare : changed({ skip: true })),
    extend: (...args: unknown[]) => changed({ fixtures: [...(modifiers.fixtures ?? []), ...readFixtures(args)] }),
  });
}

const hook = (name: keyof Block['hooks']) => (step: Step, timeoutMs?: number) =>
  void current.hooks[name].push({ step, timeoutMs });
const hooks = {
  beforeAll: hook('beforeAll'),
  afterAll: hook('afterAll'),
  beforeEach: hook('beforeEach'),
  afterEach: hook('afterEach'),
};

export const declarations = {
  describe: chain('block'),
  suite: chain('block'),
  xdescribe: chain('block', { skip: true }),
  fdescribe: chain('block', { only: true }),
  it: chain('test'),
  test: chain('test'),
  xit: chain('test', { skip: true }),
  xtest: chain('test', { skip: true }),
  fit: chain('test', { only: true }),
  ...hooks,
};

/** As in vitest, a block's body runs once the one around it has ended. `wanted` names the one part of it to keep. */
async function fill(block: Block, wanted?: string): Promise<void> {
  current = block;
  await block.body?.(declarations.test);
  if (wanted !== undefined)
    block.children = block.children.filter(({ kind, title }) => kind === 'block' && isWithin(wanted, title));
  for (const child of block.children) {
    if (child.kind === 'block') await fill(child, wanted?.slice(`${child.title} > `.length) || undefined);
  }
}

const holdsOnly = (node: Block | DeclaredTest): boolean =>
  node.mode === 'only' || (node.kind === 'block' && node.children.some(holdsOnly));

/** Leaves every test marked `run` or `skip`. */
function settleModes(block: Block, isSkipped: boolean): void {
  const hasOnly = block.children.some(holdsOnly);
  for (const child of block.children) {
    const skips = isSkipped || child.mode === 'skip' || (hasOnly && !holdsOnly(child));
    if (child.kind === 'block') settleModes(child, skips);
    child.mode = skips ? 'skip' : 'run';
  }
}

export async function collect(describe: string | undefined): Promise<Block> {
  await fill(root, describe);
  isCollected = true;
  settleModes(root, false);
  return root;
}
