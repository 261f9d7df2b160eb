import type { QuestionResult, Results, StudentResult } from '../../model/results.js';
import { cutText } from '../../model/show.js';
import { signed, statusText, toneOf } from '../wording.js';
import { markup, type Content, type Markup } from './markup.js';

export type PageOf = (student: StudentResult) => string;

/** Renders the table of students and questions. student-table.browser.ts sorts and searches it. */
export function studentTable({ students, questions, maxMark }: Results, pageOf: PageOf): Markup {
  const hasNames = students.some(({ name }) => name);
  const hasNotes = students.some(noteOn);
  const heading = (label: Content, kind: 'text' | 'mark' | 'mark upright'): Markup =>
    markup`<th scope="col" class="${kind}"><button type="button"><span>${label}</span></button></th>`;
  const rows = students.map((student) => {
    const byId = new Map(student.questions.map((result) => [result.id, result]));
    const cells = [
      markup`<th scope="row"><a href="${pageOf(student)}">${student.id}</a></th>`,
      hasNames && markup`<td class="text">${student.name}</td>`,
      markup`<td class="sum">${student.mark ?? '–'}</td>`,
      questions.map(({ id }) => markCell(byId.get(id))),
      hasNotes && markup`<td class="text quiet">${noteOn(student)}</td>`,
    ];
    return markup`<tr>${cells}</tr>\n`;
  });
  return markup`<div class="tools">
    <label>Search <input type="search" id="search" placeholder="Id, name or note" autocomplete="off"></label>
    <span id="shown" class="quiet" role="status"></span>
    <button type="button" id="show-all" hidden>Show all</button>
    </div>
    <div class="card scrolls" role="region" aria-label="Marks of each student" tabindex="0"><table id="students" class="brief">
    <thead><tr>
    ${heading('Student', 'text')}${hasNames && heading('Name', 'text')}${heading(`Total / ${maxMark}`, 'mark')}
    ${questions.map(({ id }) => heading(id, 'mark upright'))}${hasNotes && heading('Note', 'text')}
    </tr></thead>
    <tbody>${rows}</tbody>
    </table></div>`;
}

function markCell(result: QuestionResult | undefined): Markup {
  if (!result) return markup`<td>–</td>`;
  const tone = toneOf(result);
  const title = tone !== 'good' && markup` title="${statusText(result)}"`;
  return markup`<td class="${tone}"${title}>${result.mark ?? '–'}</td>`;
}

function noteOn({ refusal, rawMark, adjustments, flaggedLate, questions }: StudentResult): string {
  const changes = adjustments.map(({ kind, change }) => (change === 0 ? kind : `${kind} ${signed(change)}`));
  const notes = [
    refusal && cutText(refusal, 200),
    changes.length > 0 && `raw ${rawMark ?? '–'}, ${changes.join(', ')}`,
    questions.some(({ status }) => status === 'held') && 'on hold',
    flaggedLate && 'flagged late',
  ];
  return notes.filter(Boolean).join('; ');
}
