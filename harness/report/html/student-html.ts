import type { QuestionView, StudentView } from '../../model/student-view.js';
import { showTime } from '../../model/time.js';
import { markText, OPEN_TOTAL, signed, statusText, toneOf } from '../wording.js';
import { codeListing, type CodeListing } from './code-listing.js';
import { diagnosticsHtml, feedbackHtml, promptHtml } from './feedback-html.js';
import { list, type Markup, markup, section, sentence, sign, type Content } from './markup.js';
import { page } from './page.js';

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
    ${view.diagnostics.length > 0 && section('Problems in your code', diagnosticsHtml(view.diagnostics, showPlace))}
    ${section('Questions', questions)}
    ${view.files.length > 0 && section('Your code', listing)}
    </main>`;
  return page({ title: `${view.title}: ${view.name ?? view.id}`, styles: ['code', 'feedback', 'student'], body });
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

/** A question that needs no attention starts folded. */
function question(one: QuestionView, at: number, { refusal }: StudentView, code: CodeListing): Markup {
  const { id, mark, maxMark, message, prompt } = one;
  const tone = toneOf(one);
  return markup`<details class="question card" id="q${at + 1}"${!refusal && (tone !== 'good' || message || one.byHand) && markup` open`}>
    <summary>${sign(tone, statusText(one))}<h3>${id}</h3><span class="quiet">${statusText(one)}</span><span class="number">${markText(mark, maxMark)}</span></summary>
    ${prompt && markup`<div class="prompt">${promptHtml(prompt)}</div>`}
    ${feedbackHtml(one, code)}
    </details>`;
}
