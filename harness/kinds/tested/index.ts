// A question whose function, class or program is run on tests and compared with the reference.
import type { TestedPlan } from '../../model/plan.js';
import type { TestedQuestion } from '../../model/spec.js';
import type { QuestionKind } from '../kind.js';
import { runCustom, suggestInput } from './custom-run.js';
import { shownExamples, summariseRandomTests } from './describe.js';
import { explainTested, markTested } from './mark.js';
import { rolesOf } from './mentions.js';
import { parseTested } from './parse/parse.js';
import { prepareTested } from './prepare/prepare.js';
import { onlyExamples, publicPart } from './public-part.js';

export const testedKind: QuestionKind<TestedQuestion, TestedPlan> = {
  name: 'tested',
  field: 'tests',
  parse: parseTested,
  referenceRoles: rolesOf,
  secretFiles: ({ tests }) =>
    tests.flatMap((test) =>
      test.kind === 'suite' && !test.example && test.display !== 'show'
        ? { file: test.file, what: 'a hidden suite', place: test.place }
        : [],
    ),
  prepare: prepareTested,
  summariseRandomTests,
  mark: markTested,
  explain: explainTested,
  customRun: { suggestInput, run: runCustom },
  examples: onlyExamples,
  namesToWrite: ({ need, suites }) =>
    [need.subject ?? [], need.helpers, need.uses, suites.flatMap(({ types }) => types?.names ?? [])].flat(),
  shownExamples,
  publicPart,
};
