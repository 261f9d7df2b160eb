// Finds the tests that need a name of the reference which no student is asked to write.
import type { PlannedTest, TestedPlan, Warning } from '../../../model/plan.js';
import type { Test, TestedQuestion } from '../../../model/spec.js';
import { blockName } from '../../../model/suite.js';
import type { PrepareContext, Prepared } from '../../kind.js';
import { snippetsFor } from '../question-run.js';
import { testedQuestions, wordsIn } from '../questions.js';
import { sourcesIn } from '../snippets.js';
import { sourcesOf } from './run-config.js';
import { compileSuites } from './suites.js';

/** The names that the questions are about. These include the names that an example suite, or a suite with no subject, imports. */
async function taskNames(context: PrepareContext): Promise<string[]> {
  const { assignment, referenceIndex } = context;
  const names: string[] = [];
  for (const question of testedQuestions(assignment)) {
    const { subject, uses, rules } = question;
    const tests = question.tests.filter(({ example }) => example || !subject);
    const { mentions } = await compileSuites({ ...question, tests }, context);
    names.push(
      ...(subject && subject.kind !== 'program' ? [subject.name] : []),
      ...uses,
      ...(rules?.require ?? []),
      ...mentions,
    );
  }
  return names.filter((name) => referenceIndex.allNames.some((known) => known.name === name));
}

/** The words of a prompt that are plainly code: marked as code, followed by a bracket, or spelt as no English word is. */
function codeWordsIn(prompt: string): string {
  return (prompt.match(/```[^]*?```|`[^`]*`|[\w$]+\(|[\w$]+[A-Z_\d][\w$]*/g) ?? []).join(' ');
}

/** Gives a function that says whether students are asked for a name. `maybe` is for a name that a handout may well ask for. */
async function askedNames(context: PrepareContext): Promise<(name: string) => 'yes' | 'maybe' | 'no'> {
  const { assignment, compiledReference, sources: files, referenceIndex, runtime } = context;
  const { settings, solutionFiles } = compiledReference;
  const tasks = await taskNames(context);
  const wanted = referenceIndex.allNames.filter(({ name }) => tasks.includes(name));
  const starter =
    assignment.starter ??
    (await runtime.pools.compiler.run('writeStubs', { files, settings, solutionFiles, wanted, programs: [] }));
  const given = await runtime.pools.compiler.run('outlineReference', { files: starter, settings });
  const prompts = assignment.questions.map(({ prompt }) => prompt);
  const notes = (assignment.starter ?? []).map(({ text }) => text);
  const asked = new Set([
    ...tasks,
    ...given.declarations.map(({ name }) => name),
    ...wordsIn([...prompts, ...notes].map(codeWordsIn).join(' ')),
  ]);
  const mentioned = wordsIn([...prompts, ...notes].join(' '));
  const isOffered = (name: string): boolean =>
    !assignment.starter &&
    referenceIndex.surfaces.some(({ exports }) => {
      const names = exports.map(([, one]) => one.name);
      return names.includes(name) && names.some((other) => tasks.includes(other));
    });
  return (name) => (asked.has(name) ? 'yes' : mentioned.has(name) || isOffered(name) ? 'maybe' : 'no');
}

/** The entry of the question that each planned test came from. A suite gives one planned test for each of its own. */
function entriesOf({ tests }: TestedQuestion, planned: PlannedTest[]): Test[] {
  const others = tests.filter(({ kind }) => kind !== 'suite');
  return planned.map(({ cases }) => {
    const call = cases[0]?.input.call;
    if (call?.kind !== 'suite') return others.shift() as Test;
    return tests.find(
      (test) => test.kind === 'suite' && test.file === call.file && blockName(test.describe) === call.describe,
    ) as Test;
  });
}

/** The reference's top-level names that each entry needs, other than the subject. */
async function neededNames(
  question: TestedQuestion,
  context: PrepareContext,
  planned: Prepared<TestedPlan>['planned'],
  entries: Test[],
): Promise<Map<Test, string[]>> {
  const { referenceIndex, runtime, compiledReference } = context;
  const snippets = snippetsFor(runtime, planned.snippets);
  const setup = snippets.of(sourcesOf(question, []));
  const given = [
    planned.need.subject?.name,
    'prompt',
    ...compiledReference.settings.provide,
    ...setup.flatMap(({ module }) => module.names),
  ];
  const isNeeded = (name: string): boolean =>
    !given.includes(name) &&
    !referenceIndex.isSupport(name) &&
    referenceIndex.allNames.some((known) => known.name === name);
  const needed = new Map<Test, string[]>();
  for (const [index, entry] of entries.entries()) {
    if (needed.has(entry)) continue;
    const sources = (planned.tests[index]?.cases ?? []).flatMap(({ input }) => sourcesIn(input.call));
    const names =
      entry.kind !== 'suite'
        ? [...setup, ...snippets.of(sources)].flatMap(({ freeNames }) => freeNames)
        : question.subject && planned.need.helpers.length > 0
          ? (await compileSuites({ ...question, tests: [entry] }, context)).mentions
          : [];
    needed.set(entry, [...new Set(names)].filter(isNeeded));
  }
  return needed;
}

function warningOn(
  entry: Test,
  testName: string,
  { name, mayBeAsked }: { name: string; mayBeAsked: boolean },
): Warning {
  const test = entry.kind === 'suite' ? `The suite "${entry.file}"` : `The test "${testName}"`;
  const message =
    `${test} needs the reference's \`${name.replace(/.*#/, '')}\`, which ${mayBeAsked ? 'no prompt clearly asks students' : 'no student is asked'} to write. ` +
    `If it is your own helper, move it to ${entry.kind === 'suite' ? 'the suite' : '"setup"'} or to a "support" file. ` +
    'If students must write it, name it in backticks in a prompt, or put it in the starter.';
  return { place: entry.place, message, ...(!mayBeAsked && { isSerious: true }) };
}

export async function reviewNames(
  question: TestedQuestion,
  context: PrepareContext,
  prepared: Prepared<TestedPlan>,
): Promise<Prepared<TestedPlan>> {
  const { planned } = prepared;
  const entries = entriesOf(question, planned.tests);
  const needed = await neededNames(question, context, planned, entries);
  const subjects = testedQuestions(context.assignment).map(
    ({ subject }) => subject?.kind !== 'program' && subject?.name,
  );
  if ([...needed.values()].flat().every((name) => subjects.includes(name))) return prepared;

  const isAsked = await askedNames(context);
  const warnings = [...prepared.warnings];
  const tests = planned.tests.map((test, index): PlannedTest => {
    const entry = entries[index] as Test;
    const unasked = (needed.get(entry) ?? [])
      .filter((name) => isAsked(name) !== 'yes')
      .map((name) => ({ name, mayBeAsked: isAsked(name) === 'maybe' }));
    warnings.push(...unasked.map((one) => warningOn(entry, test.name, one)));
    return unasked.length > 0 ? { ...test, unasked } : test;
  });
  return { planned: { ...planned, tests }, warnings };
}
