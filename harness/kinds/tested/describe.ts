// Describes a planned question in words: its random tests for `validate`, and its examples for a kit.
import { waysBeyond } from '../../cases/differences.js';
import { describeRecipe, type Recipe } from '../../cases/recipe.js';
import { showOutcome } from '../../judge/endings.js';
import { describeCase } from '../../judge/judge-case.js';
import type { PlannedCase, TestedPlan } from '../../model/plan.js';
import type { CaseReport } from '../../model/results.js';
import { counted, showCall, showValue } from '../../model/show.js';
import type { RandomTestSummary, ShownExample } from '../kind.js';
import { codeBlock, codeSpan } from '../markdown.js';
import { termsFor } from './judge-cases.js';

function describeDrawn({ subject }: TestedPlan, { input, expected }: PlannedCase): string {
  const typed = input.stdin === undefined ? '' : ` with the input ${showValue(input.stdin)}`;
  const call = showCall(subject, input.call).replaceAll('\n', ' ') + typed;
  if (input.call.kind === 'class' || input.call.kind === 'program') return call;
  const changed = expected.argsAfter ? `, leaving ${expected.argsAfter.map((arg) => showValue(arg)).join(', ')}` : '';
  const printed = expected.printed ? `, printing ${showValue(expected.printed)}` : '';
  return `${call} → ${showOutcome(expected.outcome)}${changed}${printed}`;
}

export function summariseRandomTests(question: TestedPlan): RandomTestSummary[] {
  const fixed = question.tests.filter(({ recipe }) => !recipe).flatMap(({ cases }) => cases);
  return question.tests
    .filter(({ recipe }) => recipe)
    .map(({ name, recipe, cases }) => ({
      name,
      domain: describeRecipe(recipe as Recipe),
      beyond: waysBeyond(cases, fixed, recipe as Recipe),
      drawn: cases.map((one) => describeDrawn(question, one)),
    }));
}

/** What the reference does on each example that is not a suite's. */
function describeExamples(question: TestedPlan): CaseReport[] {
  return question.tests
    .filter(({ example }) => example)
    .flatMap(({ cases }) => cases)
    .filter(({ input }) => input.call.kind !== 'suite')
    .map(({ input, expected }) => describeCase(termsFor(question, expected), { input, expected, got: expected }));
}

const RESULT_WORDS: Record<string, string> = {
  printed: 'prints',
  arguments: 'changes its argument to',
  files: 'writes',
};

function fitsTable({ call, expected, stdin, files }: CaseReport): boolean {
  return !(call + expected).includes('\n') && stdin === undefined && files === undefined;
}

function table(reports: CaseReport[]): string {
  const rows = reports.map(
    ({ call, expected, aspect }) =>
      `| ${codeSpan(call)} | ${`${RESULT_WORDS[aspect] ?? ''} ${codeSpan(expected)}`.trim()} |`,
  );
  return ['| Example | Result |', '|---|---|', ...rows].join('\n');
}

function spelledOut({ call, expected, aspect, stdin, files = {} }: CaseReport, index: number): string[] {
  return [
    `**Example ${index + 1}**`,
    codeBlock(call, 'ts'),
    ...(stdin === undefined ? [] : ['with the input', codeBlock(stdin)]),
    ...Object.entries(files).flatMap(([name, text]) => [`with the file ${codeSpan(name)}`, codeBlock(text)]),
    RESULT_WORDS[aspect] ?? 'gives',
    codeBlock(expected),
  ];
}

/** There are none if one of them needs files, which a row cannot hold. */
export function shownExamples(question: TestedPlan): ShownExample[] {
  const reports = describeExamples(question);
  if (reports.some(({ files }) => files !== undefined)) return [];
  return reports.map(({ call, stdin, expected, aspect }) => {
    const result = aspect === 'printed' ? expected : `${RESULT_WORDS[aspect] ?? ''} ${expected}`.trimStart();
    return { test: call, stdin, result };
  });
}

/** The paragraphs that show a question's examples in a kit's README. */
export function instructionsFor(question: TestedPlan): string[] {
  const reports = describeExamples(question);
  const shown = reports.length > 0 && reports.every(fitsTable) ? [table(reports)] : reports.flatMap(spelledOut);
  const suites = question.suites.map(({ file }) => `The tests in ${codeSpan(file)} are examples.`);
  const hidden = question.casesLeftOut ? [`Marking also runs ${counted(question.casesLeftOut, 'further case')}.`] : [];
  return [...shown, ...suites, ...hidden];
}
