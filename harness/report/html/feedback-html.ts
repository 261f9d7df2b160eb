// Renders one question for a student. The site's pages use it too, so it must import nothing of Node's.
import MarkdownIt from 'markdown-it';
import type { HandFeedback } from '../../model/hand-marking.js';
import { LruMap } from '../../model/lru-map.js';
import type { CaseReport, Diagnostic, NamedPlace } from '../../model/results.js';
import type { QuestionView } from '../../model/student-view.js';
import { mainTrace, shownTests, withoutRepeats } from '../shown-tests.js';
import { DIAGNOSTIC_WORDS, rubricItemText, testsText, toneOf, WHERE_TO_LOOK } from '../wording.js';
import { caseTable, type ShowPlace } from './case-table.js';
import type { CodeListing } from './code-listing.js';
import { list, Markup, markup, sentence, type Content } from './markup.js';
import { screenshots } from './screenshots.js';
import { runHtml } from './trace-html.js';

const MOST_DIAGNOSTICS = 50;

export function diagnosticsHtml(diagnostics: Diagnostic[], showPlace: ShowPlace): Markup {
  const items: Content[] = diagnostics.slice(0, MOST_DIAGNOSTICS).map(({ kind, message, place }) => {
    return markup`${place && [showPlace(place), ' ']}<strong>${DIAGNOSTIC_WORDS[kind]}:</strong> ${sentence(message)}`;
  });
  const more = diagnostics.length - items.length;
  return list(more > 0 ? [...items, `… and ${more} more`] : items);
}

/** Says what went wrong in a question, and shows its tests. */
export function feedbackHtml(question: QuestionView, code: CodeListing): Content {
  const { showPlace } = code;
  const { message, place, lookAt } = question;
  const tests = withoutRepeats(shownTests(question), message);
  const main = mainTrace(tests, question.counterexample)?.report;
  const showRun = (report: CaseReport): Content => runHtml(report, code, report === main);
  return [
    message &&
      markup`<p class="callout ${toneOf(question)}">${place && [showPlace(place), ': ']}${sentence(message)}</p>`,
    question.byHand && handFeedbackHtml(question.byHand),
    lookAt && whereToLook(lookAt, showPlace),
    tests.length > 0 && caseTable(tests, showPlace, showRun),
    screenshots(tests),
    testsText(question) && markup`<p class="quiet">${testsText(question)}</p>`,
  ];
}

/** Shows the rubric and the comments of a mark that was given by hand. */
export function handFeedbackHtml({ items, comment, lineComments }: HandFeedback): Content {
  const remarks = lineComments.map(
    ({ file, line, code, text }) =>
      markup`<div class="remark"><p class="quiet">${file}:${line}</p><pre>${code.trim()}</pre><p>${sentence(text)}</p></div>`,
  );
  return [
    items.length > 0 && list(items.map((item) => sentence(rubricItemText(item)))),
    comment && markup`<div class="remark"><p>${sentence(comment)}</p></div>`,
    remarks,
  ];
}

function whereToLook(places: NamedPlace[], showPlace: ShowPlace): Markup {
  const links = places.map(
    ({ name, place }, at) => markup`${at > 0 && ', then '}<code>${name}</code> at ${showPlace(place)}`,
  );
  return markup`<p class="look"><strong>${WHERE_TO_LOOK}</strong> ${links}.</p>`;
}

// HTML in a prompt stays text, and an image becomes a link, since a page loads nothing.
const renderer = new MarkdownIt({ html: false }).disable('image');
const { rules } = renderer.renderer;

// A prompt's headings are no part of the page's outline.
rules.heading_open = () => '<p><strong>';
rules.heading_close = () => '</strong></p>\n';
// A cell's alignment would be an inline style, which the page's policy forbids.
rules.th_open = () => '<th>';
rules.td_open = () => '<td>';

const rendered = new LruMap<string, Markup>(1_000);

/** Every student's page holds the same prompts, so each is rendered once. */
export function promptHtml(prompt: string): Markup {
  const html = rendered.get(prompt) ?? new Markup(renderer.render(prompt));
  rendered.set(prompt, html);
  return html;
}
