// Puts a case of a page into the words of a report.
import { joinWords } from '../../course/wording.js';
import type { CaseReport, FailureStatus } from '../../model/results.js';
import { counted, cutText } from '../../model/show.js';
import { HEAP_MB } from './browser/chromium.js';
import type { RefusedRequest } from './browser/site-server.js';
import { CASE_CPU_SECONDS, type PageStopped, STEP_CPU_SECONDS } from './browser/watchdog.js';
import { differingPart, isById, type PageDifference, visibleOf } from './compare.js';
import type { BlockedStep, CaseFailure } from './run-case.js';
import { stepsText, targetText } from './steps.js';
import type { ElementState, Obstacle, PageCase, PagePlan } from './types.js';

type Differing = Extract<CaseFailure, { kind: 'differs' }>;
type PageFacts = Pick<PagePlan, 'page' | 'observe'>;

const LONGEST_TEXT = 2_000;
const MOST_LINES = 40;

/** A browser gives every colour as numbers. A beginner knows these by name. */
const COLOUR_NAMES = new Map([
  ['rgb(0, 0, 0)', 'black'],
  ['rgb(255, 255, 255)', 'white'],
  ['rgb(128, 128, 128)', 'gray'],
  ['rgb(255, 0, 0)', 'red'],
  ['rgb(255, 165, 0)', 'orange'],
  ['rgb(255, 255, 0)', 'yellow'],
  ['rgb(0, 128, 0)', 'green'],
  ['rgb(0, 0, 255)', 'blue'],
  ['rgb(128, 0, 128)', 'purple'],
  ['rgba(0, 0, 0, 0)', 'transparent'],
]);

function stateText({ hidden, text, value, checked, disabled, style = {} }: ElementState): string {
  if (hidden) return 'hidden';
  const quoted = (words: string): string => JSON.stringify(cutText(words, LONGEST_TEXT));
  const parts = [
    text !== undefined && quoted(text.replaceAll('\n', ' ').replaceAll('\t', '')),
    value !== undefined && `value ${quoted(value)}`,
    checked !== undefined && (checked ? 'ticked' : 'not ticked'),
    disabled && 'disabled',
    ...Object.entries(style).map(
      ([name, computed]) => `${name} ${COLOUR_NAMES.get(computed) ?? cutText(computed, LONGEST_TEXT)}`,
    ),
  ];
  return parts.filter(Boolean).join(', ') || 'blank';
}

/** One line for each element, or for each run of elements that read the same. */
function listLines(select: string, elements: ElementState[]): string[] {
  const texts = elements.map(stateText);
  if (texts.length <= 1) return [`${select}: ${texts[0] ?? 'none'}`];
  const starts = [...texts.keys()].filter((at) => texts[at] !== texts[at - 1]);
  return starts.slice(0, MOST_LINES).map((start, run) => {
    const end = starts[run + 1] ?? texts.length;
    return `${select} (${end > start + 1 ? `${start + 1} to ${end}` : `number ${end}`}): ${texts[start]}`;
  });
}

const differingIndexes = ({ expected, got }: PageDifference): number[] =>
  [...expected.keys()].filter((at) => differingPart(expected[at]!, got[at]!));

function nameOf({ observed: { select }, expected }: PageDifference, at: number): string {
  return expected.length > 1 ? `${select} (number ${at + 1})` : select;
}

/** Where both pages have as many elements, only those that differ are listed. */
function differenceLines(difference: PageDifference, side: 'expected' | 'got'): string[] {
  const elements = difference[side];
  if (difference.expected.length !== difference.got.length) return listLines(difference.observed.select, elements);
  const indexes = differingIndexes(difference).slice(0, MOST_LINES);
  return indexes.map((at) => `${nameOf(difference, at)}: ${stateText(elements[at]!)}`);
}

/** What the reference's page shows after the last step. */
export function finalStateText({ observe }: PageFacts, { expected }: PageCase): string {
  const { elements = [] } = expected.at(-1) ?? {};
  return observe.flatMap(({ select }, at) => listLines(select, visibleOf(elements[at] ?? []))).join('\n');
}

export function describePass(question: PageFacts, planned: PageCase): CaseReport {
  const shown = finalStateText(question, planned);
  return { call: stepsText(question.page, planned.input.steps), expected: shown, got: shown, aspect: 'returned' };
}

function whenText({ input: { steps } }: PageCase): string {
  return steps.length === 0 ? 'When the page has loaded' : `After step ${steps.length}`;
}

function differenceSentence(difference: PageDifference): string {
  const { observed, expected, got } = difference;
  if (got.length === 0 && expected.length > 0) return `your page shows no element that matches \`${observed.select}\`.`;
  if (expected.length !== got.length)
    return `your page shows ${counted(got.length, 'element')} for \`${observed.select}\`, and it should show ${expected.length || 'none'}.`;
  const [at = 0] = differingIndexes(difference);
  const [name, wanted] = [`\`${nameOf(difference, at)}\``, expected[at]!];
  const part = differingPart(wanted, got[at]!);
  if (part === 'hidden') return `${name} should be ${wanted.hidden ? 'hidden' : 'visible'}, but it is not.`;
  if (part === 'disabled') return `${name} should ${wanted.disabled ? '' : 'not '}be disabled.`;
  if (part === 'checked') return `${name} should ${wanted.checked ? '' : 'not '}be ticked.`;
  return `${name} has the wrong ${typeof part === 'object' ? part.style : part}.`;
}

export const OBSTACLE_WORDS: Record<Obstacle, string> = {
  missing: 'is not on the page',
  hidden: 'is hidden, or has no size',
  covered: 'is covered by another element, or takes no clicks',
  disabled: 'is disabled or read-only',
  'not-a-field': 'is not a field that can be filled in',
  'no-such-option': 'has no such option',
};

function blockedSentence({ number, step: { target }, obstacle }: BlockedStep): string {
  const name = `\`${target ? targetText(target) : ''}\``;
  const cause =
    obstacle === 'missing' ? `your page has no element that matches ${name}` : `${name} ${OBSTACLE_WORDS[obstacle]}`;
  return `Step ${number} could not be done, because ${cause}.`;
}

export function refusedSentence(refused: RefusedRequest[]): string | undefined {
  const addresses = (isOutside: boolean): string => {
    const those = refused
      .filter((one) => one.isOutside === isOutside)
      .map(({ address }) => `\`${cutText(address, 100)}\``);
    return joinWords([...new Set(those)].slice(0, 3), 'and');
  };
  const sentences = [
    addresses(false) && `The page asks for ${addresses(false)}, which is not among its files.`,
    addresses(true) && `The page cannot load ${addresses(true)}, because it has no network while it is marked.`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

export function stopSentence({ limit }: PageStopped): string {
  return {
    'step-cpu': `was still working after ${STEP_CPU_SECONDS} seconds, so it was stopped. It may have an endless loop.`,
    'case-cpu': `had worked for more than ${CASE_CPU_SECONDS} seconds in all, so it was stopped.`,
    memory: `crashed, most likely because it used more than ${HEAP_MB} MB of memory. It may have an endless loop.`,
    loads: 'kept loading itself again, so it was stopped.',
  }[limit];
}

function lacksElement({ blocked, differences: [first], planned }: Differing): boolean {
  if (blocked?.obstacle === 'missing') return true;
  return first?.got.length === 0 && (isById(first.observed.select) || planned.input.steps.length === 0);
}

export function statusOf(failure: CaseFailure): FailureStatus {
  if (failure.kind === 'stopped') return 'limit-exceeded';
  if (failure.error) return failure.error.isSyntax ? 'compile-error' : 'runtime-error';
  return lacksElement(failure) ? 'missing' : 'wrong';
}

function explain(failure: Differing): Pick<CaseReport, 'message' | 'hint' | 'place'> {
  const { planned, differences, blocked, error, refused, hasNavigated } = failure;
  const isBlockedNow = blocked?.number === planned.input.steps.length;
  const effect = isBlockedNow
    ? blockedSentence(blocked)
    : `${whenText(planned)}, ${differenceSentence(differences[0]!)}`;
  const cause =
    error &&
    `A script ${error.isSyntax ? 'has a syntax error' : 'stopped with an error'}: ${error.message.replace(/\.?$/, '.')}`;
  // Any form loads a page if its script has not run.
  const hasRunScripts = !error && !refused.some(({ isScript }) => isScript);
  const hints = [
    refusedSentence(refused),
    hasNavigated &&
      hasRunScripts &&
      'This step loaded a page anew. A form does that unless its handler calls `event.preventDefault()`.',
    blocked && !isBlockedNow && blockedSentence(blocked),
  ];
  const hint = hints.filter(Boolean).join(' ') || undefined;
  return { message: cause ? `${cause} ${effect}` : effect, hint, place: error?.place };
}

export function describeFailure(question: PageFacts, failure: CaseFailure): CaseReport {
  const { planned } = failure;
  const call = stepsText(question.page, planned.input.steps);
  if (failure.kind === 'stopped') {
    const { steps } = planned.input;
    const message = `${steps.length === 0 ? 'While it loaded' : `In step ${steps.length}`}, your page ${stopSentence(failure.stop)}`;
    const expected = finalStateText(question, planned);
    return { call, expected, got: 'The page was stopped.', aspect: 'error', message, place: failure.stop.place };
  }
  const { differences, blocked } = failure;
  const sideText = (side: 'expected' | 'got'): string =>
    differences.flatMap((one) => differenceLines(one, side)).join('\n');
  const target = blocked?.step.target && targetText(blocked.step.target);
  const sides =
    blocked && differences.length === 0
      ? { expected: `${target} can be used`, got: `${target} ${OBSTACLE_WORDS[blocked.obstacle]}` }
      : { expected: sideText('expected'), got: sideText('got') };
  return { call, ...sides, aspect: 'returned', ...explain(failure) };
}
