import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { run, seedmark } from '../support/command.js';
import { makeFolder, repository, type Tree, writeTree } from '../support/folders.js';
import { type Graded, gradeCourse, makeCourse } from '../support/marks.js';

const packages: Tree = {
  'node_modules/plain/package.json': { name: 'plain', version: '1.0.0' },
  'node_modules/plain/index.js': 'exports.apply = (f, x) => f(x);',
  'node_modules/@types/plain/package.json': { name: '@types/plain', version: '1.2.3' },
  'node_modules/@types/plain/index.d.ts':
    '/// <reference path="step.d.ts" />\nexport function apply(f: Step, x: number): number;',
  'node_modules/@types/plain/step.d.ts': 'type Step = (x: number) => number;',
  'node_modules/typed/package.json': { name: 'typed', exports: { '.': './main.js', './more': './more.js' } },
  'node_modules/typed/main.js': "module.exports = require('./more.js');",
  'node_modules/typed/main.d.ts': "export * from './more.js';",
  'node_modules/typed/more.js': 'exports.call = (f, x) => f(x);',
  'node_modules/typed/more.d.ts': 'export function call<T>(f: (x: T) => T, x: T): T;',
};

const next = (body: string, before = '') => `${before}\nexport function next(n: number): number { ${body} }`;
const usesCount = (before: string) => next('const count: Count = n; return count + 1;', before);

const right: Record<string, string | Tree> = {
  imported: {
    'next.ts': usesCount("import { Count } from './count.js';"),
    'count.d.ts': 'export type Count = number;',
  },
  folder: {
    'next.ts': usesCount("import type { Count } from './types';\nexport * from './types';"),
    'types/index.d.ts': 'export type Count = number;',
  },
  global: { 'next.ts': usesCount('/// <reference path="./all.d.ts" />'), 'all.d.ts': 'type Count = number;' },
  'beside-javascript': {
    'next.ts': next('return twice((x) => x + 0.5, n);', "import { twice } from './twice.js';"),
    'twice.js': 'export const twice = (f, x) => f(f(x));',
    'twice.d.ts': 'export function twice(f: (x: number) => number, x: number): number;',
  },
  support: usesCount("import type { Count } from './given';"),
  'at-types': next('return apply((x) => x + 1, n);', "import { apply } from 'plain';"),
  'own-types': next('return call((x) => x + 1, n);', "import { call } from 'typed';"),
  subpath: next('return call((x) => x + 1, n);', "import { call } from 'typed/more';"),
  'node-20': next(
    "return [n].toSorted().with(0, n + 1).findLast((x) => 'a'.isWellFormed() && /[a]/v.unicodeSets && x > 0)!;",
  ),
  streams: next(
    'return n + 1;',
    "import { text } from 'node:stream/consumers';\nexport const read = (bytes: Buffer<ArrayBuffer>) => text(process.stdin).then((all) => all.split('').map((one) => one + bytes));",
  ),
  'node-types': next('return n + 1;', '/// <reference types="node" />'),
  using: next(
    'return n + 1;',
    'export function unused() { using held = { [Symbol.dispose]() {} }; return new ArrayBuffer(1, { maxByteLength: 2 }).resizable; }',
  ),
};

const wrong: Record<string, string | Tree> = {
  'wrong-declared': {
    'next.ts': usesCount("import { Count } from './count';"),
    'count.d.ts': 'export type Count = string;',
  },
  'wrong-no-global': usesCount(''),
  'wrong-argument': next('return apply((x) => x + 1, n, 0);', "import { apply } from 'plain';"),
  'wrong-group-by': next('return n < 0 ? Object.groupBy([], String) : n + 1;'),
  'wrong-union': next('return n < 0 ? new Set().union(new Set()).size : n + 1;'),
};

let course: string;
let graded: Graded;

beforeAll(async () => {
  course = makeCourse({
    settings: { typeErrors: 'fail', packages: ['plain', 'typed'], support: ['given.d.ts'] },
    questions: { next: { function: 'next', tests: [{ args: [1], example: true }] } },
    reference: {
      'next.ts': "import type { Whole } from './whole';\nexport const next = (n: Whole): Whole => n + 1;",
      'whole.d.ts': 'export type Whole = number;',
      'given.d.ts': 'export type Count = number;',
    },
    students: { ...right, ...wrong },
  });
  graded = await gradeCourse(writeTree(course, packages));
}, 120_000);

test.each(Object.keys(right))('%s has no type error', (id) => {
  expect([graded.student(id).diagnostics, graded.lost(id)]).toEqual([[], {}]);
});

test.each(Object.keys(wrong))('%s has a type error', (id) => {
  expect(graded.lost(id)).toEqual({ next: 'compile-error' });
});

test("a kit checks a package's types without the package, and tsc agrees once it is installed", async () => {
  const kit = makeFolder();
  expect((await seedmark(['kit', 'work', '--out', kit], { cwd: course })).code).toBe(0);
  const read = (path: string) => readFileSync(join(kit, path), 'utf8');
  expect(JSON.parse(read('package.json')).dependencies).toMatchObject({ '@types/plain': '1.2.3' });
  writeTree(kit, { 'stub.ts': read('next.ts').replace('next', 'stub'), 'next.ts': right['at-types']! });
  const precheck = await seedmark(['precheck', '.'], { cwd: kit });
  expect(precheck.code, precheck.stdout + precheck.stderr).toBe(0);

  writeTree(kit, {
    ...packages,
    'newer.ts': right['node-20']!,
    'using.ts': right.using!,
    'newest.ts': wrong['wrong-union']!,
  });
  const tsc = await run(process.execPath, [join(repository, 'node_modules/typescript/bin/tsc')], { cwd: kit });
  expect(tsc.stdout.match(/^\S+\.ts/gm), tsc.stdout).toEqual(['newest.ts']);
}, 120_000);
