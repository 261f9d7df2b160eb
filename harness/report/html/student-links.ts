import type { StudentResult } from '../../model/results.js';
import { markup, type Markup } from './markup.js';

/** Gives the address of a student's page, relative to the class page. */
export type PageOf = (student: StudentResult) => string;

const MOST_NAMED = 30;

/** Renders links to students' pages. With `question`, which counts from 1, each leads to that question. */
export function studentLinks(students: StudentResult[], pageOf: PageOf, question?: number): Markup {
  const links = students
    .slice(0, MOST_NAMED)
    .map((student) => markup`<a href="${pageOf(student)}${question && `#q${question}`}">${student.id}</a> `);
  return markup`<p class="who">${links}${students.length > MOST_NAMED && `and ${students.length - MOST_NAMED} more`}</p>`;
}
