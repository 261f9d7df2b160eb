// The first part of the class page: the hardest question, and the students who need help.
import { groupBy } from '../../model/group-by.js';
import type { Results } from '../../model/results.js';
import { counted } from '../../model/show.js';
import { hardestQuestions, studentsByNeed, type QuestionFigures, type Standing } from '../class-figures.js';
import { commonMistakes, missedBugs } from '../common-mistakes.js';
import { markText, STATUS_WORDS, statusText, toneOf } from '../wording.js';
import { markup, section, type Content, type Markup } from './markup.js';
import { studentLinks, type PageOf } from './student-links.js';

const MOST_DESCRIBED = 5;
const MOST_TIED = 5;

export function attentionHtml(results: Results, questions: QuestionFigures[], pageOf: PageOf): Markup {
  const card = (content: Content): Markup => markup`<div class="card">${content}</div>`;
  return markup`<div class="overview attention">
    ${section('Hardest question', card(hardestHtml(questions)))}
    ${section('Students who need help', card(needHelpHtml(results, pageOf)))}
    </div>`;
}

function hardestHtml(questions: QuestionFigures[]): Content {
  const [hardest, ...tied] = hardestQuestions(questions);
  if (!hardest) return markup`<p>No marks have been lost on any required question.</p>`;
  const { id, number, passed, marked, mean, maxMark } = hardest;
  const commonest = commonestFailure(hardest);
  const others = tied.slice(0, MOST_TIED).map((other) => other.id);
  if (tied.length > MOST_TIED) others.push(`and ${tied.length - MOST_TIED} more`);
  return markup`<h3>${id}</h3>
    <p>${passed} of ${counted(marked, 'student')} passed it. The mean mark is ${markText(mean, maxMark)}.</p>
    ${commonest && markup`<p>${commonest} <a href="#mistakes-${number}">See the mistakes</a></p>`}
    ${tied.length > 0 && markup`<p class="quiet">Just as hard: ${others.join(', ')}.</p>`}`;
}

function commonestFailure(question: QuestionFigures): string {
  const [bug] = missedBugs(question).bugs;
  if (bug) return `The tests of ${counted(bug.answers.length, 'student')} missed the bug “${bug.name}”.`;
  const mistakes = commonMistakes(question);
  const [first] = mistakes;
  if (first?.report && first.answers.length > 1)
    return `${first.answers.length} students give the same answer to the same input.`;
  const tally = [...groupBy(mistakes, ({ status }) => STATUS_WORDS[status])].map(
    ([status, all]) => `${status}: ${all.flatMap(({ answers }) => answers).length}.`,
  );
  return tally.join(' ');
}

function needHelpHtml(results: Results, pageOf: PageOf): Content {
  const { needHelp, others } = studentsByNeed(results);
  const refused = results.students.filter(({ refusal }) => refusal);
  const lowest = others.slice(0, 1).filter(({ earned, possible }) => earned < possible);
  const rest = needHelp.slice(MOST_DESCRIBED).map(({ student }) => student);
  const described = (standings: Standing[]): Content =>
    standings.length > 0 && markup`<ul>${standings.map((standing) => standingHtml(standing, pageOf))}</ul>`;
  return [
    needHelp.length > 0
      ? markup`<p>${counted(needHelp.length, 'student')} earned half of the marks or less.</p>${described(needHelp.slice(0, MOST_DESCRIBED))}`
      : markup`<p>No marked work earned half of the marks or less.${lowest.length > 0 && ' This is the lowest mark:'}</p>${described(lowest)}`,
    rest.length > 0 && studentLinks(rest, pageOf),
    refused.length > 0 &&
      markup`<p>${counted(refused.length, 'student')} had nothing to mark.</p>${studentLinks(refused, pageOf)}`,
  ];
}

function standingHtml({ student, earned, possible }: Standing, pageOf: PageOf): Markup {
  const lost = student.questions.filter((result) => ['bad', 'partly'].includes(toneOf(result)));
  const causes = [...groupBy(lost, statusText)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([status, all]) => `${status}: ${all.length === 1 ? all[0].id : counted(all.length, 'question')}`);
  return markup`<li><a href="${pageOf(student)}">${student.id}</a> ${student.name && markup`<bdi>${student.name}</bdi> `}<strong class="number">${markText(earned, possible)}</strong> <span class="quiet">${causes.join('; ')}</span></li>`;
}
