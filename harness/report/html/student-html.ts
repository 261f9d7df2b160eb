import MarkdownIt from 'markdown-it';
import { LruMap } from '../../model/lru-map.js';
import type { CaseReport, NamedPlace } from '../../model/results.js';
import type { QuestionView, StudentView } from '../../model/student-view.js';
import { showTime } from '../../model/time.js';
import { mainTrace, shownTests, withoutRepeats } from '../shown-tests.js';
import {
  DIAGNOSTIC_WORDS,
  markText,
  OPEN_TOTAL,
  signed,
  statusText,
  testsText,
  toneOf,
  WHERE_TO_LOOK,
} from '../wording.js';
import { caseTable, type ShowPlace } from './case-table.js';
import { codeListing, type CodeListing } from './code-listing.js';
import { list, Markup, markup, section, sentence, sign, type Content } from './markup.js';
import { page } from './page.js';
import { screenshots } from './screenshots.js';
import { runHtml } from './trace-html.js';

const MOST_DIAGNOSTICS = 50;

export function studentHtml(view: StudentView): string {
  const code = codeListing(view);
  const { listing, showPlace } = code;
  const questions = view.questions.map((one, at) => question(one, at, view, code));
  const body = markup`${header(view)}
    <main>
    ${view.mark === null && markup`<p class="callout open">${OPEN_TOTAL}</p>`}
    ${view.refusal && markup`<p class="callout bad"><strong>Nothing was marked.</strong> ${sentence(view.refusal)}</p>`}
    ${view.adjustments.length > 0 && section('How your mark was worked out', adjustments(view))}
    ${view.intakeNotes.length > 0 && section('About your files', list(view.intakeNotes.map(sentence)))}
    ${view.diagnostics.length > 0 && section('Problems in your code', diagnostics(view, showPlace))}
    ${section('Questions', questions)}
    ${view.files.length > 0 && section('Your code', listing)}
    </main>`;
  return page({ title: `${view.title}: ${view.name ?? view.id}`, styles: ['code', 'student'], body });
}

function header({ title, id, name, mark, maxMark, handedInAt, due, timeZone }: StudentView): Markup {
  const shown = (time: string): string => showTime(time, { due, timeZone });
  const times = [handedInAt && `Handed in ${shown(handedInAt)}`, due && `Due ${shown(due)}`]
    .filter(Boolean)
    .join(' · ');
  return markup`<header>
    <div><h1>${title}</h1><p>${name ? markup`<bdi>${name}</bdi> (${id})` : id}</p>${times && markup`<p class="quiet">${times}</p>`}</div>
    <p class="total"><span class="label">Mark</span> <strong>${markText(mark, maxMark)}</strong></p>
    </header>`;
}

function adjustments({ rawMark, mark, maxMark, adjustments }: StudentView): Markup {
  const row = (what: Content, amount: string): Markup =>
    markup`<tr><th scope="row">${what}</th><td class="number">${amount}</td></tr>`;
  return markup`<table class="card sums">
    ${row('Raw mark', markText(rawMark, maxMark))}
    ${adjustments.map(({ question, reason, change }) => row([question && `${question}: `, sentence(reason)], signed(change)))}
    ${row('Final mark', markText(mark, maxMark))}
    </table>`;
}

function diagnostics({ diagnostics }: StudentView, showPlace: ShowPlace): Markup {
  const items: Content[] = diagnostics.slice(0, MOST_DIAGNOSTICS).map(({ kind, message, place }) => {
    return markup`${place && [showPlace(place), ' ']}<strong>${DIAGNOSTIC_WORDS[kind]}:</strong> ${sentence(message)}`;
  });
  const more = diagnostics.length - items.length;
  return list(more > 0 ? [...items, `… and ${more} more`] : items);
}

/** A question that needs no attention starts folded. */
function question(one: QuestionView, at: number, { refusal }: StudentView, code: CodeListing): Markup {
  const { showPlace } = code;
  const { id, mark, maxMark, message, place, lookAt, prompt } = one;
  const tone = toneOf(one);
  const tests = withoutRepeats(shownTests(one), message);
  const main = mainTrace(tests, one.counterexample)?.report;
  const showRun = (report: CaseReport): Content => runHtml(report, code, report === main);
  return markup`<details class="question card" id="q${at + 1}"${!refusal && (tone !== 'good' || message) && markup` open`}>
    <summary>${sign(tone, statusText(one))}<h3>${id}</h3><span class="quiet">${statusText(one)}</span><span class="number">${markText(mark, maxMark)}</span></summary>
    ${prompt && markup`<div class="prompt">${promptHtml(prompt)}</div>`}
    ${message && markup`<p class="callout ${tone}">${place && [showPlace(place), ': ']}${sentence(message)}</p>`}
    ${lookAt && whereToLook(lookAt, showPlace)}
    ${tests.length > 0 && caseTable(tests, showPlace, showRun)}${screenshots(tests)}
    ${testsText(one) && markup`<p class="quiet">${testsText(one)}</p>`}
    </details>`;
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
function promptHtml(prompt: string): Markup {
  const html = rendered.get(prompt) ?? new Markup(renderer.render(prompt));
  rendered.set(prompt, html);
  return html;
}
