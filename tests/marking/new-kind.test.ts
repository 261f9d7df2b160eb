// A kind of question that is added from outside kinds/ needs only its code, its line in the registry and its schema.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { beforeAll, expect, test, vi } from 'vitest';
import { grade, kit, precheck } from '../../harness/index.js';
import { KINDS } from '../../harness/kinds/index.js';
import { settledResult } from '../../harness/kinds/results.js';
import { makeFolder, repository } from '../support/folders.js';
import { makeCourse } from '../support/marks.js';

const HIDDEN_WORD = 'zanzibar';

/** The student's code must mention some words. Students are told only the first of them. */
const mentionsKind = {
  name: 'mentions',
  field: 'mentions',
  parse: (json) => ({ words: json.value.mentions }),
  prepare: async ({ kind, id, prompt, marks, words }) => ({
    planned: { kind, id, prompt, marks, words },
    warnings: [],
  }),
  mark: async (questions, { files }) =>
    questions.map((question) =>
      question.words.every((word) => files.some(({ text }) => text.includes(word)))
        ? { ...settledResult(question, 'correct'), mark: question.marks }
        : settledResult(question, 'wrong'),
    ),
  examples: (question) => ({ ...question, words: question.words.slice(0, 1) }),
  publicPart: async (questions) => ({
    questions: questions
      .map(mentionsKind.examples)
      .map((planned) => ({ planned, instructions: [`Mention ${planned.words[0]}.`] })),
  }),
};

// The build compiles the schema of a question. This puts one with the new field in its place.
const replacedFiles = vi.hoisted(() => new Map<string, string>());
vi.mock('../../harness/files/built-file.js', async (original) => {
  const real = await original();
  return { ...real, builtFile: (path) => replacedFiles.get(basename(path)) ?? real.builtFile(path) };
});

function addToSchema(field: string, fieldSchema: object) {
  const schema = JSON.parse(readFileSync(join(repository, 'harness/course/assets/question.schema.json'), 'utf8'));
  schema.properties[field] = fieldSchema;
  const ajv = new Ajv({ strict: false, allErrors: true, verbose: true, code: { source: true } });
  const code = standaloneCode(ajv, ajv.compile(schema)).replaceAll('"ajv/', `"${repository}/node_modules/ajv/`);
  replacedFiles.set('question-validator.cjs', join(makeFolder({ 'validator.cjs': code }), 'validator.cjs'));
}

const double = 'export const double = (n: number) => n * 2;';
let course: string;

beforeAll(() => {
  KINDS.push(mentionsKind);
  addToSchema('mentions', { type: 'array', items: { type: 'string' } });
  course = makeCourse({
    questions: {
      double: { function: 'double', tests: [{ args: [2], example: true }] },
      words: { mentions: ['aardvark', HIDDEN_WORD], marks: 3 },
    },
    reference: { 'work.ts': double },
    students: { s001: `${double} // aardvark ${HIDDEN_WORD}`, s002: `${double} // aardvark`, s003: double },
  });
});

test('a class is marked with it, beside the other kinds', async () => {
  const [{ results }] = await grade({ course });
  const marks = results.students.map(({ questions }) => questions.map(({ mark }) => mark));
  expect(marks).toEqual([
    [1, 3],
    [1, 0],
    [1, 0],
  ]);
});

test('a kit holds its public part and none of its hidden data, and prechecks with that', async () => {
  const out = join(makeFolder({}), 'kit');
  await kit({ course, assignment: 'work', out });
  const files = readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const holding = (word: string) =>
    files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(word)).map(({ name }) => name);
  expect(holding('aardvark').sort()).toEqual(['README.md', 'seedmark-kit.json']);
  expect(holding(HIDDEN_WORD)).toEqual([]);

  const passes = async (id: string) =>
    (await precheck({ course: out, path: join(course, 'submissions/work', id) })).passed;
  expect([await passes('s002'), await passes('s003')]).toEqual([true, false]);
});
