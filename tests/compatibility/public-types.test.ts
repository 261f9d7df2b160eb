// Each .d.ts in fixtures/types holds the types that harness/index.ts once exported. Never write one again.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { makeFolder, repository } from '../support/folders.js';
import { typeChanges } from './type-changes.js';

const fixture = (name: string) => join(import.meta.dirname, 'fixtures/types', name);
const today = join(repository, 'harness/index.ts');
const released = fixture('first-release.d.ts');

/** Edits of the released types, each with a change that the comparison must find. */
const BREAKS = [
  ['Similarity,\n  Status,', 'Similarity,', 'Status was removed'],
  ['  watchPrecheck,\n', '', 'watchPrecheck was removed'],
  ['  queueWait?: number;', '', 'grade(0).queueWait was removed'],
  ['  cache?: boolean;', '  cache: boolean;', 'GradeOptions.cache became required'],
  ['  dir: string;', '  dir: string; kind: string;', 'InitOptions.kind is new and required'],
  ['  outDir: string;', '  outDir?: string;', 'grade().outDir became optional'],
  ['  firstLine: number;', '  firstLine: string;', 'Similarity.pairs.matches.firstLine changed from number to string'],
  ['  score: number;', '  score: number | null;', 'Similarity.pairs.score gained null'],
  ['  score: number;', '  score: any;', 'Similarity.pairs.score changed from number to any'],
  [" | 'rule-broken'", '', 'Status lost "rule-broken"'],
  ['      url: string;', '', 'Played.url was removed'],
  [
    'hiddenTests: Record<string, number>',
    'hiddenTests: {}',
    'PrecheckResult.hiddenTests[key] changed from number to never',
  ],
  ['passed?: boolean)', 'passed: boolean)', 'caseText takes other parameters'],
  ['(problems: Problem[] | string)', '(problems: Problem[])', 'InputError(0) lost string'],
];
const edited = makeFolder(
  Object.fromEntries(BREAKS.map(([from, to], at) => [`${at}.d.ts`, readFileSync(released, 'utf8').replace(from, to)])),
);
const broken = BREAKS.map(([, , change], at) => [change, join(edited, `${at}.d.ts`)]);

const { config } = ts.readConfigFile(join(repository, 'tsconfig.json'), ts.sys.readFile);
const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, repository);
const program = ts.createProgram(
  [today, released, fixture('with-disputes.d.ts'), fixture('program.ts'), ...broken.map(([, file]) => file)],
  { ...options, rootDir: undefined, paths: { seedmark: [today] } },
);

test('a program that was written for the first release compiles', () => {
  const diagnostics = ts.getPreEmitDiagnostics(program, program.getSourceFile(fixture('program.ts')));
  expect(diagnostics.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))).toEqual([]);
});

test('the types of the first release have only gained the status "held", and a field that validate fills in', () => {
  const changes = typeChanges(program, released, today);
  expect(
    changes.filter((change) => !/(status gained "held"|randomTests.beyond is new and required)$/i.test(change)),
  ).toEqual([]);
});

test('the types of the version that brought disputes are unchanged', () => {
  expect(typeChanges(program, fixture('with-disputes.d.ts'), today)).toEqual([]);
});

test.each(broken)('the comparison finds that %s', (change, file) => {
  expect(typeChanges(program, released, file)).toContain(change);
});
