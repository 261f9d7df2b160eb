// This section of the class page shows the ways in which students fail. It shows hidden tests, so it is for staff.
import { describePlace } from '../../model/problem.js';
import type { Status, StudentResult } from '../../model/results.js';
import { counted, cutText } from '../../model/show.js';
import type { QuestionFigures, StudentMark } from '../class-figures.js';
import { commonMistakes, missedBugs, type MissedBugs, type Mistake } from '../common-mistakes.js';
import { STATUS_WORDS } from '../wording.js';
import { caseTable } from './case-table.js';
import { markup, sentence, type Content, type Markup } from './markup.js';
import { studentLinks, type PageOf } from './student-links.js';

const MOST_MISTAKES = 5;
const MOST_MESSAGES = 5;
const MOST_BUGS = 10;
const MOST_TESTS = 6;
const LONGEST_LINE = 200;

/** What a status means where there is no case to show. */
const EXPLANATIONS: Partial<Record<Status, string>> = {
  missing: 'No answer was found to run. It was not written, or it has another name or is in another place.',
  'compile-error': 'The code that this question needs does not compile, so no test was run.',
  'rule-broken': 'The code breaks a rule of the question.',
};

type Links = (answers: StudentMark[]) => Markup;

/** The questions that most students failed come first. */
export function mistakesHtml(questions: QuestionFigures[], pageOf: PageOf): Content {
  const failed = questions
    .map((question) => {
      const [mistakes, missed] = [commonMistakes(question), missedBugs(question)];
      const students = studentsIn(mistakes) + missed.tried.filter(({ result }) => result.missedBugs).length;
      return { question, mistakes, missed, students };
    })
    .filter(({ students }) => students > 0)
    .sort((a, b) => b.students - a.students);
  if (failed.length === 0) return markup`<p class="quiet">No student lost a mark on a test.</p>`;
  return failed.map(({ question: { id, number }, mistakes, missed, students }) => {
    const links: Links = (answers) => studentLinks(answers.map(studentOf), pageOf, number);
    const rest = mistakes.slice(MOST_MISTAKES);
    return markup`<details class="card" id="mistakes-${number}" open>
      <summary><h3><span class="index">${number}</span>${id}</h3><span class="quiet">${counted(students, 'student')} failed</span></summary>
      ${missed.bugs.length > 0 && missedBugsHtml(missed, links)}
      ${mistakes.slice(0, MOST_MISTAKES).map((mistake) => mistakeHtml(mistake, links))}
      ${rest.length > 0 && markup`<p class="quiet">${counted(studentsIn(rest), 'more student')} failed in ${counted(rest.length, 'other way')}.</p>`}
      </details>`;
  });
}

const studentOf = ({ student }: StudentMark): StudentResult => student;

function studentsIn(groups: { answers: StudentMark[] }[]): number {
  return groups.reduce((sum, { answers }) => sum + answers.length, 0);
}

/** Renders a group of students: how many they are, and beside that what they have in common. */
export function studentGroup(size: string, label: string | undefined, content: Content): Markup {
  return markup`<div class="mistake">
    <p><strong>${size}</strong> <span class="quiet">${label}</span></p>
    <div>${content}</div>
    </div>`;
}

function mistakeHtml({ status, report, answers, messages, failedTests }: Mistake, links: Links): Markup {
  const explanation = EXPLANATIONS[status];
  const rest = messages.slice(MOST_MESSAGES);
  const told = messages
    .slice(0, MOST_MESSAGES)
    .map(({ text, answers }) => markup`<p>“${sentence(text)}”</p>${brokenLine(answers)}${links(answers)}`);
  return studentGroup(counted(answers.length, 'student'), STATUS_WORDS[status], [
    report ? caseTable([{ outcome: 'failed', report }]) : explanation && markup`<p>${explanation}</p>`,
    failedTests.length > 0 && failedTestsHtml(failedTests, answers.length),
    told.map((content) => markup`<div class="told">${content}</div>`),
    rest.length > 0 && markup`<p class="quiet">${counted(studentsIn(rest), 'more student')} got other messages.</p>`,
    studentsIn(messages) < answers.length && links(answers),
  ]);
}

function failedTestsHtml(names: string[], students: number): Markup {
  const more = names.length > MOST_TESTS && `, and ${names.length - MOST_TESTS} more`;
  return markup`<p class="quiet">${students > 1 ? 'They all fail' : 'Fails'}: ${names.slice(0, MOST_TESTS).join('; ')}${more}.</p>`;
}

/** Shows the line that does not compile, in the code of the first of these students. */
function brokenLine([first]: StudentMark[]): Content {
  const { status, place } = first?.result ?? {};
  if (!first || status !== 'compile-error' || !place?.line) return undefined;
  const file = first.student.files.find(({ path }) => path === place.file);
  const line = file?.text.split('\n')[place.line - 1]?.trim();
  return (
    line &&
    markup`<p><span class="quiet">${first.student.id}, ${describePlace(place)}:</span> <code>${cutText(line, LONGEST_LINE)}</code></p>`
  );
}

function missedBugsHtml({ tried, bugs }: MissedBugs, links: Links): Content {
  const groups = bugs
    .slice(0, MOST_BUGS)
    .map(({ name, answers }) =>
      studentGroup(`${answers.length} of ${tried.length}`, 'Missed this bug', [markup`<p>${name}</p>`, links(answers)]),
    );
  return markup`<p>The bugs that were missed most, by the ${counted(tried.length, 'student')} whose tests ran:</p>
    ${groups}
    ${bugs.length > MOST_BUGS && markup`<p class="quiet">${counted(bugs.length - MOST_BUGS, 'more bug')} went uncaught. The students' pages list them all.</p>`}`;
}
