// A question that marks a student's own suite by the bugs that it catches.
import { posix } from 'node:path';
import type { JsonNode } from '../../course/json-node.js';
import { innerPath, type ReferenceFolder } from '../../course/reference-folder.js';
import { defined, type QuestionJson } from '../../course/spec-json.js';
import type { Plan } from '../../model/plan.js';
import { isIdentifier } from '../../model/show.js';
import type { SourceFile } from '../../model/submission.js';
import type { Surface } from '../../model/suite.js';
import type { KitContext, OwnFields, PublicPart, QuestionKind } from '../kind.js';
import { codeSpan } from '../markdown.js';
import { TESTED_FIELDS } from '../tested/parse/parse.js';
import { markStudentTests } from './mark.js';
import { prepareStudentTests } from './prepare.js';
import type { StudentTestsPlan, StudentTestsQuestion } from './types.js';

function parse(json: JsonNode<QuestionJson>, folder: ReferenceFolder): OwnFields<StudentTestsQuestion> {
  const { bugs, limits = {}, allOrNothing } = json.value;
  json.refuse(TESTED_FIELDS, 'does not go with "studentTests". Give it a question of its own.');
  if (allOrNothing) json.refuse(['allOrNothing'], 'does not go with "studentTests", which earn a share. Remove it.');
  const file = json.at('studentTests') as JsonNode<string>;
  const entries = typeof bugs === 'string' ? [json.at('bugs') as JsonNode<string>] : json.itemsOf('bugs');
  return defined({
    file: innerPath(file, 'a submission') ?? file.value,
    bugs: bugs === undefined ? undefined : [...new Set(entries.flatMap((entry) => folder.expand(entry)))],
    limits,
  });
}

/** The solution's files may also export generators and checkers, which students neither write nor test. */
function publicSurfaces({ surfaces }: StudentTestsPlan, { solutionNames }: Plan): Surface[] {
  const names = new Set(solutionNames.map(({ name }) => name));
  return surfaces.map(({ file, exports }) => ({ file, exports: exports.filter(([, { name }]) => names.has(name)) }));
}

function startingSuite({ file, surfaces }: StudentTestsPlan): SourceFile {
  const offered = surfaces
    .map(({ file: home, exports }) => ({
      names: exports.map(([name]) => name).filter((name) => isIdentifier(name) && name !== 'default'),
      specifier: posix
        .relative(posix.dirname(`/${file}`), `/${home}`)
        .replace(/^(?!\.\.\/)/, './')
        .replace(/\.([cm]?)ts$/, '.$1js'),
    }))
    .filter(({ names }) => names.length > 0);
  const imports = offered.map(({ names, specifier }) => `import { ${names.join(', ')} } from '${specifier}';\n`);
  const blocks = offered
    .flatMap(({ names }) => names)
    .map((name) => `\ndescribe('${name}', () => {\n  it.todo('does what the question says');\n});\n`);
  const hint = "\n// Replace each it.todo with tests of your own, such as: it('adds', () => expect(1 + 1).toBe(2));\n";
  return {
    path: file,
    text: ["import { describe, expect, it } from 'vitest';\n", ...imports, hint, ...blocks].join(''),
  };
}

async function publicPart(whole: StudentTestsPlan[], { plan }: KitContext): Promise<PublicPart<StudentTestsPlan>> {
  const questions = whole.map((question): StudentTestsPlan => {
    const { kind, id, prompt, marks, file, limits, digest } = question;
    return { kind, id, prompt, marks, file, surfaces: publicSurfaces(question, plan), limits, digest };
  });
  return {
    questions: questions.map((planned) => ({
      planned,
      instructions: [`Write your tests in ${codeSpan(planned.file)}.`],
    })),
    filesToWrite: [...new Map(questions.map((question) => [question.file, startingSuite(question)])).values()],
  };
}

export const studentTestsKind: QuestionKind<StudentTestsQuestion, StudentTestsPlan> = {
  name: 'student-tests',
  field: 'studentTests',
  parse,
  referenceRoles: ({ bugs }) => ({ bugFiles: bugs }),
  secretFiles: ({ bugs = [], place, lines }) =>
    bugs.map((file) => ({ file, what: 'a planted bug', place: { ...place, line: lines.bugs } })),
  prepare: prepareStudentTests,
  mark: markStudentTests,
  examples: (question) => ({ ...question, targets: undefined }),
  namesToWrite: (question, plan) =>
    publicSurfaces(question, plan).flatMap(({ exports }) => exports.map(([, name]) => name)),
  publicPart,
};
