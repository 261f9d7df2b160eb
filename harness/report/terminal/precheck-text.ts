import { logSafe } from '../../model/plain-text.js';
import { describeProblem } from '../../model/problem.js';
import type { Diagnostic, PrecheckResult, QuestionResult } from '../../model/results.js';
import { counted } from '../../model/show.js';
import { allDiagnostics } from '../../model/student-view.js';
import { shownTests, withOneTrace, withoutRepeats } from '../shown-tests.js';
import { labelled, lookAtText, OUTCOME_TONES, OUTCOME_WORDS, STATUS_WORDS, TONE_SIGNS, type Tone } from '../wording.js';
import { caseTable, type ShownCase } from './case-table.js';
import { prose } from './layout.js';
import { standardTerminal, type Terminal } from './terminal.js';

const MOST_DIAGNOSTICS = 10;

export function precheckText(result: PrecheckResult): string {
  const terminal = standardTerminal();
  const blocks = result.refusal
    ? [prose(result.refusal, 0, terminal.width).map(terminal.paint.bad)]
    : [
        diagnosticLines(allDiagnostics(result), terminal),
        questionsLines(result.questions, terminal),
        closingLines(result, terminal),
      ];
  const texts = blocks.map((lines) =>
    lines
      .join('\n')
      .replace(/\n{3,}/g, '\n\n')
      .replace(/^\n|\n$/g, ''),
  );
  return logSafe(texts.filter(Boolean).join('\n\n'));
}

export function diagnosticLines(diagnostics: Diagnostic[], { width, paint }: Terminal): string[] {
  const lines = diagnostics.slice(0, MOST_DIAGNOSTICS).flatMap((diagnostic) => {
    const colour = diagnostic.kind === 'syntax' ? paint.bad : paint.partly;
    return prose(describeProblem(labelled(diagnostic)), 0, width).map(colour);
  });
  const more = diagnostics.length - MOST_DIAGNOSTICS;
  return more > 0 ? [...lines, `… and ${more} more.`] : lines;
}

function toneOfExamples({ status, decidedAtMarking, total }: QuestionResult): Tone {
  if (decidedAtMarking || status === 'manual' || status === 'not-marked') return 'open';
  if (status !== 'correct') return 'bad';
  return total === 0 ? 'open' : 'good';
}

function verdictOf({ status, decidedAtMarking, passed, total }: QuestionResult): string {
  if (decidedAtMarking) return OUTCOME_WORDS.undecided;
  if (status === 'correct') return total === 0 ? 'no examples to run' : `${counted(total, 'example')} passed`;
  return STATUS_WORDS[status] + (passed > 0 ? `, ${passed} of ${counted(total, 'example')} passed` : '');
}

function questionsLines(questions: QuestionResult[], terminal: Terminal): string[] {
  return questions.flatMap((question) => {
    const tone = toneOfExamples(question);
    const heading = prose(`${TONE_SIGNS[tone]} ${question.id}: ${verdictOf(question)}`, 0, terminal.width);
    const lines = heading.map(terminal.paint[tone]);
    // A student who asks about one question wants to see its examples, even if they pass.
    if (tone === 'good' && questions.length > 1) return lines;
    const below = failureLines(question, terminal);
    return testLines(question, terminal).length > 0 ? ['', ...lines, ...below, ''] : [...lines, ...below];
  });
}

type ShownQuestion = Pick<QuestionResult, 'message' | 'place' | 'lookAt' | 'fault' | 'tests' | 'counterexample'>;

/** What stands below a question's heading: the reason for its result, and its tests. */
export function failureLines(question: ShownQuestion, terminal: Terminal): string[] {
  const { message, place, lookAt, fault } = question;
  // A fault of the question may quote the reference, so only a fault of Seedmark is shown in detail.
  const reasons = [
    message && describeProblem({ place, message }),
    lookAt && lookAtText(lookAt),
    fault?.of === 'seedmark' && fault.detail,
  ];
  const reasonLines = reasons.flatMap((reason) => (reason ? prose(reason, 4, terminal.width) : []));
  return [...reasonLines, ...testLines(question, terminal)];
}

function testLines(question: ShownQuestion, terminal: Terminal): string[] {
  const tests = withoutRepeats(withOneTrace(shownTests(question), question), question.message);
  const cases = tests.flatMap(({ name, outcome, hidden, report }): ShownCase[] =>
    report && !hidden
      ? [{ name: /^Example \d+$/.test(name) || name === report.call ? undefined : name, outcome, report }]
      : [],
  );
  const isExplained = cases.length === 0 && question.message !== undefined;
  const others = isExplained ? [] : tests.filter(({ hidden, report }) => hidden || !report);
  const named = others.flatMap(({ name, outcome }) =>
    prose(`${TONE_SIGNS[OUTCOME_TONES[outcome]]} ${name}: ${OUTCOME_WORDS[outcome]}`, 2, terminal.width),
  );
  return cases.length > 0 ? [...caseTable(cases, terminal), ...named] : named;
}

function closingLines(
  { questions, passed, hiddenTests, hiddenCases }: PrecheckResult,
  { width, paint }: Terminal,
): string[] {
  const failed = questions.filter((question) => toneOfExamples(question) === 'bad').length;
  const good = questions.filter((question) => toneOfExamples(question) === 'good').length;
  const undecided = questions.filter((question) => question.decidedAtMarking).length;
  const tally = [
    `${good} of ${counted(questions.length, 'question')} passed the examples`,
    failed > 0 && `${failed} failed`,
    undecided > 0 && `${undecided} will be ${OUTCOME_WORDS.undecided}`,
  ];
  const hidden = Object.values(hiddenCases ?? hiddenTests).reduce((sum, count) => sum + count, 0);
  const remaining = `${counted(hidden, hiddenCases ? 'hidden case' : 'hidden test')} ${hidden === 1 ? 'remains' : 'remain'}`;
  const caution =
    hidden > 0
      ? `${remaining} for marking, so try inputs of your own too.`
      : undecided > 0
        ? ''
        : 'There are no hidden tests.';
  return [
    ...prose(`${tally.filter(Boolean).join(', ')}.`, 0, width).map(passed ? paint.bold : paint.bad),
    ...prose(`Only the examples were run. ${caution}`, 0, width),
  ];
}
