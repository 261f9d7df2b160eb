import { plainLine } from '../../model/plain-text.js';
import type { Results, StudentResult } from '../../model/results.js';
import { isPastDue, studentView, type QuestionView, type StudentView } from '../../model/student-view.js';
import { toneOf } from '../wording.js';
import { unmarkedNotice, type Exported } from './exported.js';
import { questionSummary, questionText } from './view-text.js';

/** Writes a suite for each student, and a test case for each question. */
export async function junitXml(results: Results, students: StudentResult[]): Promise<Exported> {
  const { create } = await import('xmlbuilder');
  // A file about one student is likely to reach that student. A file about the class is for staff.
  const forStaff = students.length > 1;
  const views = students.map((student) => {
    return studentView(results, student, { counterexamples: forStaff || isPastDue(results, student) });
  });
  const testsuites = {
    '@name': plainLine(results.title),
    ...tallies(views.flatMap(({ questions }) => questions)),
    testsuite: suiteNames(views).map(([name, view]) => suite(name, view)),
  };
  const content = `${create({ testsuites }, { encoding: 'UTF-8' }).end({ pretty: true })}\n`;
  return { content, notices: unmarkedNotice(students) };
}

/** GitLab drops a test whose names it has seen, and two ids may differ only in what cannot be shown. */
function suiteNames(views: StudentView[]): [string, StudentView][] {
  const named = new Map<string, StudentView>();
  for (const view of views) {
    let name = plainLine(view.id);
    while (named.has(name)) name += '_';
    named.set(name, view);
  }
  return [...named];
}

function suite(name: string, view: StudentView): object {
  const { mark, rawMark, maxMark } = view;
  const property = Object.entries({ mark, rawMark, maxMark }).map(([key, value]) => ({
    '@name': key,
    '@value': value ?? '',
  }));
  return {
    '@name': name,
    ...tallies(view.questions),
    properties: { property },
    testcase: view.questions.map((question) => testCase(name, question, view)),
  };
}

function testCase(suiteName: string, question: QuestionView, { assignment, refusal }: StudentView): object {
  const ending = endingOf(question);
  const place = question.place ?? question.counterexample?.place;
  const detail = {
    '@message': plainLine(refusal ?? questionSummary(question)),
    ...(ending !== 'skipped' && { '@type': question.status }),
    '#text': questionText(question),
  };
  return {
    '@classname': `${plainLine(assignment)}.${suiteName}`,
    '@name': `${plainLine(question.id)} (${suiteName})`,
    ...(place && { '@file': plainLine(place.file) }),
    '@time': 0,
    ...(ending && { [ending]: detail }),
  };
}

function endingOf(question: QuestionView): 'failure' | 'error' | 'skipped' | undefined {
  if (question.mark === null) return question.status === 'not-marked' ? 'error' : 'skipped';
  return toneOf(question) === 'good' ? undefined : 'failure';
}

function tallies(questions: QuestionView[]): object {
  const ending = (wanted: string): number => questions.filter((question) => endingOf(question) === wanted).length;
  return {
    '@tests': questions.length,
    '@failures': ending('failure'),
    '@errors': ending('error'),
    '@skipped': ending('skipped'),
  };
}
