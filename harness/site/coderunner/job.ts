// What CodeRunner sends in place of a program: a JSON object that names a question and holds the answer.
import * as v from 'valibot';
import { shortDigestOf } from '../../files/digest.js';
import { intakeOptions } from '../../model/plan.js';
import type { SourceFile } from '../../model/submission.js';
import type { ServedAssignment, ServedQuestion } from '../served-assignment.js';

export const JobSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    assignment: v.string(),
    question: v.string(),
    version: v.string(),
    student: v.nullable(v.union([v.string(), v.number()])),
    precheck: v.picklist(['0', '1']),
    answer: v.string(),
  }),
);

export type Job = v.InferOutput<typeof JobSchema>;

/** It changes whenever the question does. The key is part of it, so that it cannot be used to check guesses at the tests. */
export const versionOf = ({ planned }: ServedQuestion, key: string): string => shortDigestOf([planned.digest, key]);

/** Twig would read a brace in a name as the start of a tag. */
const quoted = (text: string): string => JSON.stringify(text).replaceAll('{', '\\u007b');

/**
 * The Twig template that gives a job. Moodle may reuse the result of an identical job, and would then miss a question
 * that has been mended since. With the time in it, no job is repeated.
 */
export function jobTemplate(served: ServedAssignment, question: ServedQuestion, key: string): string {
  return `{
  "assignment": ${quoted(served.name)},
  "question": ${quoted(question.id)},
  "version": "${versionOf(question, key)}",
  "time": "{{ 'now' | date('U.u') }}",
  "student": {{ STUDENT.id | json_encode }},
  "precheck": {{ IS_PRECHECK | json_encode }},
  "answer": {{ STUDENT_ANSWER | json_encode }}
}`;
}

/** The file that CodeRunner's one answer box stands for, as it starts. There is none if the answer has several files. */
export function fileInBox({ plan, sharesFiles }: ServedAssignment, question: ServedQuestion): SourceFile | undefined {
  const { starter, startAt } = question;
  const first = starter.find(({ path }) => path === startAt.file) ?? starter[0];
  const { expectedFiles } = intakeOptions(plan);
  const solution = starter.filter(({ path }) => expectedFiles.includes(path));
  return sharesFiles && first && solution.includes(first) && solution.length > 1 ? undefined : first;
}
