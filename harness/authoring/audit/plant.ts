import type { Compiler } from '../../compile/compiler.js';
import type { Mutant } from '../../compile/mutants.js';
import type { KnownCall } from '../../compile/mutants/results.js';
import type { Plan, TestedPlan } from '../../model/plan.js';
import { showArguments, showValue } from '../../model/show.js';
import type { Assignment } from '../../model/spec.js';
import type { SourceFile } from '../../model/submission.js';
import { WHOLE } from '../spec-text.js';
import { suitesOf, testedPlans } from '../../kinds/tested/questions.js';

export interface Planted {
  mutant: Mutant;
  /** The questions that answer for the code that holds it. */
  questions: TestedPlan[];
  /** The ids of those among them whose own function that code is. */
  owners: string[];
}

function knownCalls({ subject, tests }: TestedPlan): KnownCall[] {
  if (subject?.kind !== 'function') return [];
  const examples = tests.filter(({ example }) => example).flatMap(({ cases }) => cases);
  return examples.flatMap(({ input: { call }, expected: { outcome } }) => {
    if (call.kind !== 'function' || outcome.kind !== 'returned') return [];
    const result = showValue(outcome.value, [], WHOLE);
    return result === 'undefined' ? [] : { name: subject.name, args: showArguments(call.args, WHOLE), result };
  });
}

export async function plant(
  compiler: Compiler,
  assignment: Assignment,
  plan: Plan,
  files: SourceFile[],
): Promise<Planted[]> {
  const { settings, solutionFiles } = plan;
  const tested = testedPlans(plan);
  const claims = tested.map(({ id, need }) => ({ need, suites: suitesOf(assignment, id) }));
  const territories = await compiler.run('findMutationScopes', { files, settings, claims });
  const mutants = await compiler.run('plantBugs', {
    files,
    settings,
    solutionFiles,
    examples: tested.flatMap(knownCalls),
  });
  return mutants.map((mutant) => {
    const spans = territories.map((territory) =>
      territory.find(
        ({ file, start, end }) => file === mutant.file && start <= mutant.position && mutant.position < end,
      ),
    );
    return {
      mutant,
      questions: tested.filter((_, index) => spans[index]),
      owners: tested.filter((_, index) => spans[index]?.isOwnFunction).map(({ id }) => id),
    };
  });
}
