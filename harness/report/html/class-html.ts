import type { Dispute, Results } from '../../model/results.js';
import { counted } from '../../model/show.js';
import { showTime } from '../../model/time.js';
import { classFigures, distribution, questionFigures, type QuestionFigures } from '../class-figures.js';
import { answerLists, disputeHeading, disputeSummary, waysOut, type ShownAnswer } from '../dispute-wording.js';
import { markText } from '../wording.js';
import { attentionHtml } from './attention-html.js';
import { caseTable } from './case-table.js';
import { bar, list, markup, section, sentence, type Content, type Markup } from './markup.js';
import { mistakesHtml, studentGroup } from './mistakes-html.js';
import { page } from './page.js';
import { studentLinks, type PageOf } from './student-links.js';
import { studentTable } from './student-table.js';

/** `stems` holds the file name of each student's page, by id. */
export function classHtml(results: Results, stems: Map<string, string>): string {
  const pageOf: PageOf = ({ id }) => `students/${encodeURIComponent(stems.get(id) ?? '')}.html`;
  const questions = questionFigures(results);
  const body = markup`<header>
    <div><h1>${results.title}</h1>${results.due && markup`<p>Due ${showTime(results.due, results)}</p>`}<p class="quiet">For staff: this page shows hidden tests and every student's marks.</p></div>
    ${headlines(results)}
    </header>
    <main>
    ${results.disputes?.map((dispute) => disputeHtml(dispute, results, pageOf))}
    ${questions.map(faultsHtml)}
    ${results.students.length > 0 && attentionHtml(results, questions, pageOf)}
    <div class="overview">${section('Marks', histogram(results))}${section('Questions', passRates(questions))}</div>
    ${section('Students', studentTable(results, pageOf))}
    ${section('Common mistakes', mistakesHtml(questions, pageOf))}
    ${results.notices.length > 0 && section('Notices', list(results.notices.map(sentence)))}
    </main>
    <footer class="quiet">Marked by Seedmark ${results.run.seedmark} on Node ${results.run.node}, with the seed <code>${results.seed}</code>.
    Students' reports ${results.released ? 'show' : 'do not show'} the hidden tests.</footer>`;
  return page({
    title: `${results.title}: class report`,
    styles: ['class-summary', 'class'],
    script: 'student-table',
    body,
  });
}

function headlines(results: Results): Markup {
  const { mean, median, full, refused, open } = classFigures(results);
  const figure = (name: string, value: string | number): Markup =>
    markup`<div><dt class="label">${name}</dt><dd>${value}</dd></div>`;
  return markup`<dl class="figures">
    ${figure('Students', results.students.length)}
    ${figure('Mean', markText(mean, results.maxMark))}
    ${figure('Median', median ?? '–')}
    ${figure('Full marks', full)}
    ${refused > 0 && figure('Nothing to mark', refused)}
    ${open > 0 && figure('No total yet', open)}
    </dl>`;
}

export function faultsHtml({ id, answers }: QuestionFigures): Content {
  const faulty = answers.filter(({ result }) => result.status === 'not-marked');
  const fault = faulty[0]?.result.fault;
  if (faulty.length === 0) return undefined;
  const whose = fault?.of === 'question' ? 'the question' : 'Seedmark';
  return markup`<p class="callout bad"><code>${id}</code> was not marked for ${counted(faulty.length, 'student')}, through a fault of ${whose}. ${sentence(fault?.detail ?? '')}</p>`;
}

function histogram(results: Results): Markup {
  const bands = distribution(results);
  const most = Math.max(1, ...bands.map(({ students }) => students));
  const columns = bands.map(({ label, students }) => {
    const height = (90 * students) / most;
    const top = `${(100 - height).toFixed(1)}%`;
    return markup`<li><svg role="img" aria-label="${counted(students, 'student')} with the mark"><rect y="${top}" width="100%" height="${height.toFixed(1)}%" rx="3"/>${students > 0 && markup`<text x="50%" y="${top}" dy="-5">${students}</text>`}</svg>${label}</li>`;
  });
  return markup`<ol class="histogram card">${columns}</ol>`;
}

function passRates(questions: QuestionFigures[]): Markup {
  const rows = questions.map(
    ({ id, number, bonus, passed, marked, passRate, held, mean, maxMark }) => markup`<tr>
      <th scope="row"><span class="index">${number}</span><span>${id}${bonus && markup` <span class="quiet">(bonus)</span>`}${held > 0 && markup` <span class="quiet">(${held} on hold)</span>`}</span></th>
      <td class="rate">${bar(passed / marked)}</td>
      <td class="number">${passRate}</td>
      <td class="number quiet">${markText(mean, maxMark)}</td></tr>`,
  );
  return markup`<div class="card"><table class="rates">
    <thead><tr><th scope="col">Question</th><th scope="col" colspan="2">Pass rate</th><th scope="col" class="number">Mean</th></tr></thead>
    <tbody>${rows}</tbody></table></div>`;
}

export function disputeHtml(dispute: Dispute, results: Results, pageOf: PageOf): Markup {
  const number = results.questions.findIndex(({ id }) => id === dispute.question) + 1;
  const answerHtml = ({ report, students: ids }: ShownAnswer): Markup => {
    const students = results.students.filter(({ id }) => ids.includes(id));
    const content = [caseTable([{ outcome: 'failed', report }]), studentLinks(students, pageOf, number)];
    return studentGroup(counted(students.length, 'student'), undefined, content);
  };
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
