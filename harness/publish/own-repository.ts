import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { KIT_FILE } from '../files/kit.js';
import { plainLine } from '../model/plain-text.js';
import { InputError } from '../model/problem.js';
import type { StudentResult } from '../model/results.js';

interface Post {
  repository: string;
  checkout?: string;
  students: StudentResult[];
  /** Absent for the class summary. */
  student?: StudentResult;
}

/** Refuses to put the class summary, or another's report, in what looks like a student's repository. */
export function checkRepository({ repository, checkout, students, student }: Post): void {
  const owners = students.filter((each) => isNamedFor(repository, each));
  const isKit = checkout !== undefined && existsSync(join(checkout, KIT_FILE));
  if (student ? owners.length === 0 || owners.includes(student) : owners.length === 0 && !isKit) return;
  const sign = owners[0] ? `is named for ${owners[0].id}` : "holds a student's kit";
  const what = student ? `The report of ${student.id}` : 'The class summary';
  const wayOut = "Give --student with its owner, or --force if it is no student's.";
  throw new InputError(plainLine(`${what} was not posted, because ${repository} ${sign}. ${wayOut}`));
}

/** Students' repositories are called `<id>` or `<prefix>-<id>`. A short number, as in `lab-1`, says nothing. */
function isNamedFor(repository: string, { id, otherIds = [] }: StudentResult): boolean {
  const name = repository.replace(/.*\//, '').toLowerCase();
  return [id, ...otherIds]
    .map((each) => each.toLowerCase())
    .some((each) => name === each || (name.endsWith(`-${each}`) && !/^(\d{1,4}|.{1,2})$/.test(each)));
}
