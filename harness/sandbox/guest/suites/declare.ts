// `describe`, `it` and the hooks.
import { eachTitle, rowsOfTemplate } from './each-title.js';
import type { Block, Step, Test } from './tree.js';

interface Options {
  skip?: boolean;
  todo?: boolean;
  only?: boolean;
  fails?: boolean;
  failing?: boolean;
  timeout?: number;
}

type Declare = (title: unknown, ...rest: unknown[]) => void;

const MODIFIERS = ['skip', 'todo', 'only', 'fails', 'failing', 'concurrent', 'sequential', 'shuffle'];

function newBlock(title: string, mode: Block['mode'], body?: Step, timeoutMs?: number): Block {
  const hooks = { beforeAll: [], afterAll: [], beforeEach: [], afterEach: [] };
  return { kind: 'block', title, mode, body, timeoutMs, children: [], hooks };
}

export const root = newBlock('', 'run');
let current = root;

const titleOf = (title: unknown): string => (typeof title === 'function' ? title.name : String(title));

function add(kind: 'test' | 'block', title: unknown, rest: unknown[], modifiers: Options): void {
  const body = rest.find((part): part is Step => typeof part === 'function');
  const options: Options = { ...modifiers, ...(rest.find((part) => typeof part === 'object') as Options | undefined) };
  const timeoutMs = rest.find((part) => typeof part === 'number') ?? options.timeout;
  const mode = options.skip || options.todo || !body ? 'skip' : options.only ? 'only' : 'run';
  const isMeantToFail = Boolean(options.fails ?? options.failing);
  const test = (): Test => ({
    kind: 'test',
    title: titleOf(title),
    mode,
    body,
    isMeantToFail,
    timeoutMs,
    origin: new Error(),
  });
  current.children.push(kind === 'test' ? test() : newBlock(titleOf(title), mode, body, timeoutMs));
}

/** `each` spreads a row that is a list over the body's parameters; `for` hands it over whole. */
function tabled(declare: Declare, spreads: boolean): (table: unknown[], ...values: unknown[]) => Declare {
  return (table, ...values) =>
    (title, ...rest) => {
      const rows = 'raw' in table ? rowsOfTemplate(table as string[], values) : [...table];
      const areLists = rows.every(Array.isArray);
      rows.forEach((row, index) => {
        const bind =
          (body: Step): Step =>
          (context) =>
            spreads ? body(...(areLists ? (row as unknown[]) : [row])) : body(row, context);
        const parts = rest.map((part) => (typeof part === 'function' ? bind(part as Step) : part));
        declare(eachTitle(titleOf(title), Array.isArray(row) ? row : [row], index), ...parts);
      });
    };
}

function chain(kind: 'test' | 'block', modifiers: Options = {}): Declare {
  const declare: Declare = (title, ...rest) => add(kind, title, rest, modifiers);
  for (const name of MODIFIERS)
    Object.defineProperty(declare, name, { get: () => chain(kind, { ...modifiers, [name]: true }) });
  return Object.assign(declare, {
    each: tabled(declare, true),
    for: tabled(declare, false),
    skipIf: (condition: unknown) => (condition ? chain(kind, { ...modifiers, skip: true }) : declare),
    runIf: (condition: unknown) => (condition ? declare : chain(kind, { ...modifiers, skip: true })),
  });
}

const hook = (name: keyof Block['hooks']) => (step: Step) => void current.hooks[name].push(step);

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
  beforeAll: hook('beforeAll'),
  afterAll: hook('afterAll'),
  beforeEach: hook('beforeEach'),
  afterEach: hook('afterEach'),
};

/** As in vitest, a block's body runs once the one around it has ended. */
async function fill(block: Block): Promise<void> {
  current = block;
  await block.body?.(declarations.test);
  for (const child of block.children) if (child.kind === 'block') await fill(child);
}

const holdsOnly = (node: Block | Test): boolean =>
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
  if (describe !== undefined)
    root.children = root.children.filter(({ kind, title }) => kind === 'block' && title === describe);
  await fill(root);
  settleModes(root, false);
  return root;
}
