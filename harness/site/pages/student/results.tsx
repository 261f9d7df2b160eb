// What came of a Run, a Precheck or a Check. The feedback is rendered by the code that renders reports.
import type { TargetedMouseEvent, VNode } from 'preact';
import type { CustomRun } from '../../../model/custom-run.js';
import { describePlace, type Place } from '../../../model/problem.js';
import type { ShowPlace } from '../../../report/html/case-table.js';
import { codeListing } from '../../../report/html/code-listing.js';
import { diagnosticsHtml, feedbackHtml } from '../../../report/html/feedback-html.js';
import { type Content, markup, sentence } from '../../../report/html/markup.js';
import { statusText, type Tone, TONE_SIGNS, toneOf } from '../../../report/wording.js';
import type { Answer, AttemptSummary, Feedback, PrecheckReply } from '../../api.js';
import { showMark } from './wording.js';

export type MarkedAttempt = AttemptSummary & { feedback: Feedback };

/** `answer` is what was sent. */
export type Result = { answer: Answer } & (
  | { action: 'run'; run: CustomRun }
  | { action: 'precheck'; reply: PrecheckReply }
  | { action: 'check'; attempt: MarkedAttempt }
);

/** Only `markup` makes the HTML that is inserted here, and it escapes every text. */
export function ReportHtml(props: { content: Content; class?: string; onGoTo?(place: Place): void }): VNode {
  const follow = ({ target }: TargetedMouseEvent<HTMLElement>): void => {
    const { file, line } = (target as HTMLElement).dataset;
    if (file !== undefined) props.onGoTo?.({ file, line: Number(line) });
  };
  return (
    <div class={props.class} onClick={follow} dangerouslySetInnerHTML={{ __html: markup`${props.content}`.html }} />
  );
}

/** A place in the answer becomes a button that moves the editor's cursor there. */
function placeButtons({ files }: Answer): ShowPlace {
  return (place) =>
    Object.hasOwn(files, place.file)
      ? markup`<button class="place" data-file="${place.file}" data-line="${place.line ?? 1}">${describePlace(place)}</button>`
      : describePlace(place);
}

/** Gives the feedback, and a listing of the answer with each error beside its line. */
export function renderFeedback(
  { question, diagnostics, notes }: Feedback,
  { files }: Answer,
  showPlace: ShowPlace = describePlace,
): { feedback: Content; listing: Content } {
  const sources = Object.entries(files).map(([path, text]) => ({ path, text }));
  const code = codeListing({ files: sources, diagnostics, questions: [question] });
  const feedback = [
    feedbackHtml(question, { ...code, showPlace }),
    diagnostics.length > 0 && [
      markup`<div class="label">Problems in your code</div>`,
      diagnosticsHtml(diagnostics, showPlace),
    ],
    notes.map((note) => markup`<p class="quiet">${sentence(note)}</p>`),
  ];
  return { feedback, listing: code.listing };
}

function runHtml({ printed, value, written, failure, diagnostics }: CustomRun, showPlace: ShowPlace): Content {
  const block = (label: string, text: string): Content =>
    markup`<div class="label">${label}</div><pre class="output"><samp>${text.replace(/\n$/, '')}</samp></pre>`;
  return [
    printed && block('Printed', printed),
    value !== undefined && block('Result', value),
    written.map(({ path, text }) => block(`File ${path}`, text)),
    failure &&
      markup`<p class="callout bad">${failure.place && [showPlace(failure.place), ': ']}${sentence(failure.message ?? '')}</p>`,
    failure?.hint && markup`<p class="hint"><strong>Hint:</strong> ${sentence(failure.hint)}</p>`,
    !printed && value === undefined && !failure && markup`<p class="quiet">It printed nothing.</p>`,
    diagnostics.length > 0 && diagnosticsHtml(diagnostics, showPlace),
  ];
}

interface Headline {
  tone: Tone;
  words: string;
  /** What it means for the mark. */
  detail?: string;
}

function precheckHeadline({ passed, status, feedback: { question } }: PrecheckReply): Headline {
  const detail = 'Nothing is handed in until you press Check.';
  if (status === 'not-marked')
    return { tone: 'open', words: passed ? 'Precheck passed' : 'Precheck could not run', detail };
  if (!passed)
    return { tone: 'bad', words: `Precheck failed: ${statusText({ ...question, bonus: undefined })}`, detail };
  return question.total === 0
    ? { tone: 'open', words: 'Precheck has no examples to run', detail }
    : { tone: 'good', words: 'Precheck passed', detail };
}

export function attemptHeadline({ feedback: { question }, number, mark, penalty, whyFree }: MarkedAttempt): Headline {
  const tone = toneOf(question);
  if (question.status === 'manual') return { tone, words: 'Handed in', detail: whyFree };
  const words = tone === 'partly' ? 'Partly correct' : statusText(question);
  const earned = `${showMark(mark)} out of ${showMark(question.maxMark)}${penalty > 0 && question.mark ? `, after a penalty of ${penalty}%` : ''}`;
  return { tone, words, detail: whyFree ?? (mark === null ? undefined : `Attempt ${number} earned ${earned}.`) };
}

export function headlineOf(result: Result): Headline {
  if (result.action === 'precheck') return precheckHeadline(result.reply);
  if (result.action === 'check') return attemptHeadline(result.attempt);
  return result.run.failure
    ? { tone: 'bad', words: 'Your code did not finish' }
    : { tone: 'open', words: 'Your code ran' };
}

export function ResultCard(props: { result: Result; isOutdated: boolean; onGoTo(place: Place): void }): VNode {
  const { result, isOutdated, onGoTo } = props;
  const { tone, words, detail } = headlineOf(result);
  const showPlace = placeButtons(result.answer);
  const content =
    result.action === 'run'
      ? runHtml(result.run, showPlace)
      : renderFeedback((result.action === 'check' ? result.attempt : result.reply).feedback, result.answer, showPlace)
          .feedback;
  return (
    <section class="result card" aria-label="Result">
      <div class={`verdict ${tone}`}>
        <h2>
          {tone !== 'open' && <span aria-hidden="true">{TONE_SIGNS[tone]} </span>}
          {words}
        </h2>
        <span>{detail}</span>
      </div>
      {isOutdated && <p class="outdated quiet">You have changed your answer since then.</p>}
      <ReportHtml class="feedback" content={content} onGoTo={onGoTo} />
    </section>
  );
}
