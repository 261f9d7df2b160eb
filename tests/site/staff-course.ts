// The small course of the site's tests, with a question that is marked by hand.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeTree } from '../support/folders.js';
import { answer, RIGHT, siteCourse } from './course.js';

const STYLE = `{
  "manual": true,
  "marks": 3,
  "prompt": "Write code that is easy to read.",
  // The markers agreed on these.
  "rubric": [
    { "id": "names", "text": "Clear names", "marks": 2 },
    { "id": "reuse", "text": "Reuses double", "marks": 1 },
    { "id": "dead", "text": "Dead <code>", "marks": -0.5 }
  ]
}
`;

export const WORK = RIGHT + answer('quadruple', 'double(double(n))');

/** `download` holds the text of each student's file. */
export function styleCourse(settings: object = {}, download: Record<string, string> = {}) {
  const files = Object.entries(download).map(([id, text]) => [`submissions/work/${id}/work.ts`, text]);
  return writeTree(siteCourse(settings), { 'questions/work/style.json': STYLE, ...Object.fromEntries(files) });
}

export const textIn = (course: string, path: string) => readFileSync(join(course, path), 'utf8');
