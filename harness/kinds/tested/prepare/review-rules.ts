// Tries a question's rules on the reference, and settles what they need at marking.
import type { RecursiveCall } from '../../../compile/recursion-limit.js';
import type { TestedPlan, Warning } from '../../../model/plan.js';
import { describePlace } from '../../../model/problem.js';
import type { Rules, TestedQuestion } from '../../../model/spec.js';
import type { PrepareContext, Prepared } from '../../kind.js';
import { inReferenceFolder } from '../../results.js';
import { casesOf, toolsFor } from '../question-run.js';
import { placeOf, wordsIn } from '../questions.js';
import { casesChanged, SKIPPING } from '../required-recursion.js';

/** Right code may have larger base cases than the reference, so recursion is checked only if tests go well past those. */
const ENOUGH_TO_RUN = { calls: 3, cases: 1 };
const ENOUGH_TO_MATTER = { calls: 5, cases: 4 };

async function unknownWords(
  { forbid, require }: Rules,
  { compiledReference, sources, runtime }: PrepareContext,
): Promise<string[]> {
  const { settings, packages } = compiledReference;
  const task = { files: sources, settings, words: [...forbid, ...require] };
  const isInPackage = (word: string): boolean =>
    packages.some(({ code }) => wordsIn(code).has(word.replace(/.*\./, '')));
  return (await runtime.pools.compiler.run('reviewRuleWords', task))
    .filter(({ word }) => !isInPackage(word))
    .map(({ word, meant }) => {
      const effect = forbid.includes(word) ? 'forbidding it has no effect' : 'right code is unlikely to use it';
      const cure = meant === undefined ? 'Check its spelling, or remove it.' : `Did you mean "${meant}"?`;
      return `"${word}" is not a construct, and neither JavaScript nor the reference has that name, so ${effect}. ${cure}`;
    });
}

/** The reference's members that the tests name. */
function testedMembers(planned: TestedPlan, { referenceIndex }: PrepareContext): string[] {
  const { snippets, suites, view, observe } = planned;
  const modules = [
    ...snippets.map(({ module }) => module),
    ...[...suites, view ?? []].flat().flatMap((one) => one.modules),
  ];
  const actions = casesOf(planned).flatMap(({ input: { call } }) => (call.kind === 'class' ? call.actions : []));
  const named = actions.map((action) =>
    action.kind === 'call' ? action.method : action.kind === 'get' ? action.member : '',
  );
  const words = wordsIn([...modules.map(({ code }) => code), ...named, ...observe].join(' '));
  return referenceIndex.memberNames.filter((name) => words.has(name));
}

async function recursionCheckFor(
  planned: TestedPlan,
  { sources: files, runtime }: PrepareContext,
  calls: RecursiveCall[],
): Promise<TestedPlan['recursionCheck']> {
  const runner = toolsFor(runtime, planned).reference?.runner;
  if (!runner || calls.length === 0) return undefined;
  const code = { runner, files, calls, uses: [], observed: casesOf(planned).map(({ expected }) => expected) };
  const makes = async (enough: { calls: number; cases: number }): Promise<boolean> =>
    (await casesChanged(runtime, planned, code, { allowed: enough.calls - 1, after: 'throw' })) >= enough.cases;
  if (!(await makes(ENOUGH_TO_RUN))) return undefined;
  // Every test of a suite shares one count of calls, so a suite says nothing of how deep each of them goes.
  if (planned.suites.length > 0 || !(await makes(ENOUGH_TO_MATTER))) return 'runs';
  for (const limit of SKIPPING) if ((await casesChanged(runtime, planned, code, limit)) > 0) return 'matters';
  return 'runs';
}

export async function reviewRules(
  question: TestedQuestion,
  context: PrepareContext,
  prepared: Prepared<TestedPlan>,
): Promise<Prepared<TestedPlan>> {
  if (!question.rules) return prepared;
  const { assignment, compiledReference, sources, runtime } = context;
  const need = { ...prepared.planned.need, members: testedMembers(prepared.planned as TestedPlan, context) };
  const planned = { ...prepared.planned, need } as TestedPlan;
  const { analyses } = await runtime.pools.compiler.run('compileSubmission', {
    files: sources,
    settings: compiledReference.settings,
    starter: [],
    solution: { files: compiledReference.solutionFiles, names: compiledReference.solutionNames },
    needs: [need],
    types: 'warn',
  });
  const { obstaclesWithOverride: { breach } = {}, recursiveCalls = [] } = analyses[0] ?? {};
  const recursionCheck = await recursionCheckFor(planned, context, recursiveCalls);

  const messages = await unknownWords(question.rules, context);
  if (breach) {
    const { place, message } = inReferenceFolder(assignment, breach);
    const where = place ? ` at ${describePlace(place)}` : '';
    messages.push(
      `The reference breaks this question's rules${where}. A student would be told: "${message}" Change the reference or the rules.`,
    );
  } else if (recursiveCalls.length > 0 && !recursionCheck) {
    messages.push(
      `No test makes the reference call itself ${ENOUGH_TO_RUN.calls} times, so a recursive call that never runs would meet the rule. Add a test with a larger input.`,
    );
  }
  const warnings = messages.map((message): Warning => ({ place: placeOf(question, 'rules'), message }));
  return { planned: { ...planned, recursionCheck }, warnings: [...prepared.warnings, ...warnings] };
}
