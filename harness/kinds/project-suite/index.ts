// A question whose suites run in the project's own vitest, Jest, mocha or `node:test`.
import type { JsonNode } from '../../course/json-node.js';
import type { ReferenceFolder } from '../../course/reference-folder.js';
import type { QuestionJson } from '../../course/spec-json.js';
import type { OwnFields, QuestionKind } from '../kind.js';
import { TESTED_FIELDS } from '../tested/parse/parse.js';
import { readTest } from '../tested/parse/read-test.js';
import { explainProjectSuite, markProjectSuites } from './mark.js';
import { prepareProjectSuite } from './prepare.js';
import { isEverShown, prepareProject } from './project.js';
import { onlyExamples, publicPart } from './public-part.js';
import { readLimits } from './settings.js';
import type { ProjectSuitePlan, ProjectSuiteQuestion } from './types.js';

function parse(json: JsonNode<QuestionJson>, folder: ReferenceFolder): OwnFields<ProjectSuiteQuestion> {
  const { allOrNothing = true } = json.value;
  json.refuse(
    [...TESTED_FIELDS.filter((field) => field !== 'tests'), 'function', 'class', 'program', 'aliases', 'bugs'],
    'does not go with a suite that a real runner runs, since the suite alone decides. Remove it, or move it to a question of JSON tests.',
  );
  const [suites, others] = [true, false].map((isSuite) =>
    json.itemsOf('tests').filter(({ value }) => (value?.suite !== undefined) === isSuite),
  );
  others?.[0]?.report(
    'With a real runner, a question holds either suites or JSON tests. Move this test to another question.',
  );
  const tests = (suites ?? []).map((node) => readTest(node, undefined, folder)).filter((test) => test.kind === 'suite');
  if (!allOrNothing && tests.every(({ weight }) => weight === 0))
    json.at('tests').report('Every "weight" is 0, so no mark can be earned. Give one test a weight above 0.');
  return { tests, allOrNothing, limits: readLimits(json) };
}

export const projectSuiteKind: QuestionKind<ProjectSuiteQuestion, ProjectSuitePlan> = {
  name: 'project-suite',
  field: 'tests',
  applies: ({ tests }, runner) =>
    runner !== undefined && Array.isArray(tests) && tests.some((test) => test?.suite !== undefined),
  takesProject: true,
  skipsCompiler: true,
  needsBubblewrap: true,
  parse,
  referenceRoles: ({ tests }) => ({ projectSuites: tests.map(({ file }) => file) }),
  secretFiles: ({ tests }) =>
    tests.filter((test) => !isEverShown(test)).map(({ file, place }) => ({ file, what: 'a hidden suite', place })),
  prepareShared: prepareProject,
  prepare: prepareProjectSuite,
  mark: markProjectSuites,
  explain: explainProjectSuite,
  examples: onlyExamples,
  publicPart,
};
