// A kit's README: how to work, and each question with its examples.
import { describeExamples } from '../../kinds/tested/describe-examples.js';
import type { Plan, PlannedQuestion, TestedPlan } from '../../model/plan.js';
import type { CaseReport } from '../../model/results.js';
import { counted } from '../../model/show.js';
import type { Assignment } from '../../model/spec.js';
import { asset } from '../tools.js';

const RESULT_WORDS: Record<string, string> = {
  printed: 'prints',
  arguments: 'changes its argument to',
  files: 'writes',
};

function fenceFor(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

function cell(text: string): string {
  const [fence, pad] = [fenceFor(text, 1), /^[` ]|[` ]$|^$/.test(text) ? ' ' : ''];
  return fence + pad + text.replaceAll('|', '\\|') + pad + fence;
}

function block(text: string, language = 'text'): string {
  return `${fenceFor(text, 3)}${language}\n${text.replace(/\n$/, '')}\n${fenceFor(text, 3)}`;
}

function fitsTable({ call, expected, stdin, files }: CaseReport): boolean {
  return !(call + expected).includes('\n') && stdin === undefined && files === undefined;
}

function table(reports: CaseReport[]): string {
  const rows = reports.map(
    ({ call, expected, aspect }) => `| ${cell(call)} | ${`${RESULT_WORDS[aspect] ?? ''} ${cell(expected)}`.trim()} |`,
  );
  return ['| Example | Result |', '|---|---|', ...rows].join('\n');
}

function spelledOut({ call, expected, aspect, stdin, files = {} }: CaseReport, index: number): string[] {
  return [
    `**Example ${index + 1}**`,
    block(call, 'ts'),
    ...(stdin === undefined ? [] : ['with the input', block(stdin)]),
    ...Object.entries(files).flatMap(([name, text]) => [`with the file ${cell(name)}`, block(text)]),
    RESULT_WORDS[aspect] ?? 'gives',
    block(expected),
  ];
}

function examplesOf(question: TestedPlan): string[] {
  const reports = describeExamples(question);
  const shown = reports.length > 0 && reports.every(fitsTable) ? [table(reports)] : reports.flatMap(spelledOut);
  const suites = question.suites.map(({ file }) => `The tests in ${cell(file)} are examples.`);
  const hidden = question.testsLeftOut ? [`Marking also runs ${counted(question.testsLeftOut, 'further test')}.`] : [];
  return [...shown, ...suites, ...hidden];
}

function section(question: PlannedQuestion): string[] {
  const { id, marks, prompt } = question;
  const heading = [`## ${id} (${counted(marks, 'mark')})`, prompt.trim()];
  if (question.kind === 'manual') return [...heading, 'Your instructor marks this question.'];
  return [
    ...heading,
    ...(question.kind === 'tested' ? examplesOf(question) : [`Write your tests in ${cell(question.file)}.`]),
  ];
}

export function readme({ title, due }: Assignment, plan: Plan, ownFiles: string[]): string {
  const facts = [
    `# ${title}`,
    ownFiles.length > 0 ? `Write your answers in ${ownFiles.map(cell).join(', ')}.` : '',
    due ? `Due: ${due}.` : '',
  ];
  const howTo = asset('authoring/kit-how-to.md')
    .trim()
    .replace('QUESTION', () => plan.questions[0]?.id ?? '');
  return `${[...facts, howTo, ...plan.questions.flatMap(section)].filter(Boolean).join('\n\n')}\n`;
}
