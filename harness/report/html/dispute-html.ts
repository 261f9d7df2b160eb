import type { Dispute, Results } from '../../model/results.js';
import { answerLists, disputeHeading, disputeSummary, waysOut, type ShownAnswer } from '../dispute-wording.js';
import { markup, type Markup } from './markup.js';
import { studentGroup } from './mistakes-html.js';
import { list } from './pieces.js';
import type { PageOf } from './student-table.js';

export function disputeHtml(dispute: Dispute, results: Results, pageOf: PageOf): Markup {
  const number = results.questions.findIndex(({ id }) => id === dispute.question) + 1;
  const answerHtml = ({ report, students }: ShownAnswer): Markup =>
    studentGroup({ report, students: results.students.filter(({ id }) => students.includes(id)) }, number, pageOf);
  const lists = answerLists(dispute).map(
    ({ lead, answers, rest }) =>
      markup`<p>${lead}</p>${answers.map(answerHtml)}${rest && markup`<p class="quiet">${rest}</p>`}`,
  );
  const ways = waysOut(dispute, results.assignment).map(({ when, command }) => markup`${when} <code>${command}</code>`);
  return markup`<section class="dispute"><h2>${disputeHeading(dispute)}</h2><div class="card">
    <p class="callout partly">${disputeSummary(dispute, results)}</p>
    ${lists}
    ${list(ways)}
    </div></section>\n`;
}
