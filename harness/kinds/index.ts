// The registry of the kinds of question. Code outside `kinds/` reaches a kind through it.
import type { ReferenceRoles } from '../compile/reference-index.js';
import { InputError } from '../model/problem.js';
import type { Assignment } from '../model/spec.js';
import type { SourceFile } from '../model/submission.js';
import type { QuestionKind } from './kind.js';
import { manualKind } from './manual/index.js';
import { studentTestsKind } from './student-tests/index.js';
import { testedKind } from './tested/index.js';

/** A question is of the first kind whose `field` it sets. */
export const KINDS: QuestionKind[] = [manualKind, studentTestsKind, testedKind];

/** A file that sets no kind's field is read as a tested question, so that it is told which fields it lacks. */
export function kindOfFile(json: object): QuestionKind {
  const fields = new Map(Object.entries(json));
  return KINDS.find(({ field }) => fields.get(field)) ?? testedKind;
}

export function kindOf({ id, kind }: { id: string; kind: string }): QuestionKind {
  const found = KINDS.find(({ name }) => name === kind);
  if (found) return found;
  throw new InputError(
    `The question "${id}" is of a kind, "${kind}", that this Seedmark does not know. Update Seedmark.`,
  );
}

/** The names and files of the reference folder that an assignment's questions mention. */
export function referenceRoles({ questions }: Assignment): ReferenceRoles {
  const roles = questions.map((question) => kindOf(question).referenceRoles?.(question) ?? {});
  return {
    subjects: roles.flatMap(({ subjects = [] }) => subjects),
    markedNames: [...new Set(roles.flatMap(({ markedNames = [] }) => markedNames))],
    helperNames: roles.flatMap(({ helperNames = [] }) => helperNames),
    programFiles: roles.flatMap(({ programFiles = [] }) => programFiles),
    suiteFiles: roles.flatMap(({ suiteFiles = [] }) => suiteFiles),
    bugFiles: roles.flatMap(({ bugFiles = [] }) => bugFiles),
  };
}

/** The files that are compiled as the reference. Support files, planted bugs and the `run` driver are left out. */
export function referenceSources(assignment: Assignment): SourceFile[] {
  const { bugFiles, programFiles } = referenceRoles(assignment);
  const drivers = Object.values(assignment.run ?? {}).filter((file) => !programFiles.includes(file));
  const apart = new Set([...assignment.support, ...bugFiles, ...drivers]);
  return assignment.reference.filter(({ path }) => !apart.has(path));
}
