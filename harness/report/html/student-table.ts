import type { QuestionResult, Results, StudentResult } from '../../model/results.js';
import { cutText } from '../../model/show.js';
import { showTime } from '../../model/time.js';
import { signed, statusText, toneOf } from '../wording.js';
import { markup, type Content, type Markup } from './markup.js';
import type { PageOf } from './student-links.js';

/** So many questions fit across the paper. More are headed by their numbers alone, as their names would fill the page. */
const ACROSS_PAPER = { shortMarks: 24, longMarks: 12 };
/** A mark with more characters than this needs a wide column on paper. */
const SHORT_MARK = 3;

/** Renders the table of students and questions. student-table.browser.ts sorts and searches it. */
export function studentTable(results: Results, pageOf: PageOf): Markup {
  const { students, questions, maxMark } = results;
  const hasNames = students.some(({ name }) => name);
  const hasTimes = students.some(({ handedInAt }) => handedInAt);
  const hasNotes = students.some(noteOn);
  const heading = (label: Content, kind: string, number?: number): Markup =>
    markup`<th scope="col" class="${kind}"${number && markup` data-number="${number}"`}><button type="button"><span>${label}</span></button></th>`;
  const rows = students.map((student) => {
    const byId = new Map(student.questions.map((result) => [result.id, result]));
    const cells = [
      markup`<th scope="row"><a href="${pageOf(student)}">${student.id}</a></th>`,
      hasNames && markup`<td class="text name">${student.name}</td>`,
      markup`<td class="sum">${student.mark ?? '–'}</td>`,
      questions.map(({ id }) => markCell(byId.get(id))),
      hasTimes && timeCell(student.handedInAt, results),
      hasNotes && markup`<td class="text note quiet">${noteOn(student)}</td>`,
    ];
    return markup`<tr>${cells}</tr>\n`;
  });
  const hasLongMarks = students.some((one) => one.questions.some(({ mark }) => `${mark ?? ''}`.length > SHORT_MARK));
  const isNumbered = questions.length > ACROSS_PAPER[hasLongMarks ? 'longMarks' : 'shortMarks'];
  const classes = ['brief', hasNames && ' with-names', hasLongMarks && ' long-marks', isNumbered && ' numbered'];
  return markup`<div class="tools">
    <label>Search <input type="search" id="search" placeholder="Id, name or note" autocomplete="off"></label>
    <span id="shown" class="quiet" role="status"></span>
    <button type="button" id="show-all" hidden>Show all</button>
    </div>
    <div class="card scrolls" role="region" aria-label="Marks of each student" tabindex="0"><table id="students" class="${classes}">
    <thead><tr>
    ${heading('Student', 'text')}${hasNames && heading('Name', 'text name')}${heading(`Total / ${maxMark}`, 'mark sum')}
    ${questions.map(({ id }, at) => heading(id, 'mark upright', at + 1))}
    ${hasTimes && heading('Handed in', 'text time')}${hasNotes && heading('Note', 'text note')}
    </tr></thead>
    <tbody>${rows}</tbody>
    </table></div>`;
}

function timeCell(time: string | undefined, results: Results): Markup {
  if (!time) return markup`<td class="text time"></td>`;
  return markup`<td class="text time quiet" data-order="${Date.parse(time)}">${showTime(time, results)}</td>`;
}

function markCell(result: QuestionResult | undefined): Markup {
  if (!result) return markup`<td>–</td>`;
  const tone = toneOf(result);
  const title = tone !== 'good' && markup` title="${statusText(result)}"`;
  return markup`<td class="${tone}"${title}>${result.mark ?? '–'}</td>`;
}

function noteOn({ group, refusal, rawMark, adjustments, flaggedLate, questions }: StudentResult): string {
  const changes = adjustments.map(({ kind, change }) => (change === 0 ? kind : `${kind} ${signed(change)}`));
  const notes = [
    group && `group ${group}`,
    refusal && cutText(refusal, 200),
    changes.length > 0 && `raw ${rawMark ?? '–'}, ${changes.join(', ')}`,
    questions.some(({ status }) => status === 'held') && 'on hold',
    flaggedLate && 'flagged late',
  ];
  return notes.filter(Boolean).join('; ');
}
