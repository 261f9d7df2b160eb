// A question that does the same steps on the reference's page and on a student's, and compares what they show.
import type { QuestionKind, RandomTestSummary } from '../kind.js';
import { missingForPages } from './browser/chromium.js';
import { explainPage, markPages } from './mark.js';
import { parsePage } from './parse.js';
import { preparePage } from './prepare.js';
import { onlyExamples, publicPart } from './public-part.js';
import { compileSharedFiles } from './site.js';
import { stepText } from './steps.js';
import type { PagePlan, PageQuestion } from './types.js';

function summariseRandomTests({ tests }: PagePlan): RandomTestSummary[] {
  return tests.flatMap(({ name, recipe, cases }) => {
    const drawn = cases.map(({ input }) => input.steps.map(stepText).join('; '));
    return recipe === undefined ? [] : { name, domain: recipe, beyond: [], drawn };
  });
}

export const pageKind: QuestionKind<PageQuestion, PagePlan> = {
  name: 'page',
  field: 'page',
  takesProject: true,
  compilerOptions: { lib: ['ES2024', 'DOM', 'DOM.Iterable'], noUncheckedSideEffectImports: false },
  kitPackages: { 'playwright-core': '^1.66.1' },
  missingProgram: missingForPages,
  parse: parsePage,
  referenceRoles: ({ tests }) => ({
    helperNames: tests.flatMap((test) => (test.kind === 'random' && test.generator) || []),
  }),
  pageOf: ({ page }) => page,
  prepareShared: (assignment, _roles, compiler) => compileSharedFiles(assignment, compiler),
  prepare: preparePage,
  summariseRandomTests,
  mark: markPages,
  explain: explainPage,
  examples: onlyExamples,
  publicPart,
};
