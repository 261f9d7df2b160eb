// The registry of the kinds of question. Code outside `kinds/` reaches a kind through it.
import type { ReferenceRoles } from '../compile/reference-index.js';
import type { Plan } from '../model/plan.js';
import { InputError } from '../model/problem.js';
import type { QuestionJson } from '../course/spec-json.js';
import type { Assignment, RunnerName } from '../model/spec.js';
import { baseName } from '../model/resolve-import.js';
import { isToolFile, type SourceFile } from '../model/submission.js';
import type { QuestionKind } from './kind.js';
import { lintKind } from './lint/index.js';
import { manualKind } from './manual/index.js';
import { pageKind } from './page/index.js';
import { projectSuiteKind } from './project-suite/index.js';
import { projectStudentTestsKind } from './project-suite/student-tests.js';
import { studentTestsKind } from './student-tests/index.js';
import { testedKind } from './tested/index.js';
import { typeKind } from './type/index.js';

/** A question is of the first kind whose `field` it sets. */
export const KINDS: QuestionKind[] = [
  manualKind,
  lintKind,
  pageKind,
  typeKind,
  projectStudentTestsKind,
  studentTestsKind,
  projectSuiteKind,
  testedKind,
];

/** A file that sets no kind's field is read as a tested question, so that it is told which fields it lacks. */
export function kindOfFile(json: QuestionJson, runner?: RunnerName): QuestionKind {
  const fields = new Map(Object.entries(json));
  return KINDS.find((kind) => fields.get(kind.field) && (kind.applies?.(json, runner) ?? true)) ?? testedKind;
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
    types: roles.flatMap(({ types = [] }) => types),
    markedNames: [...new Set(roles.flatMap(({ markedNames = [] }) => markedNames))],
    helperNames: roles.flatMap(({ helperNames = [] }) => helperNames),
    programFiles: roles.flatMap(({ programFiles = [] }) => programFiles),
    suiteFiles: roles.flatMap(({ suiteFiles = [] }) => suiteFiles),
    projectSuites: roles.flatMap(({ projectSuites = [] }) => projectSuites),
    bugFiles: roles.flatMap(({ bugFiles = [] }) => bugFiles),
  };
}

export function kindsOf({ questions }: { questions: { id: string; kind: string }[] }): QuestionKind[] {
  return [...new Set(questions.map(kindOf))];
}

/** Says what this machine lacks for marking the assignment, if anything. */
export function missingProgram(assignment: Assignment | Plan): string | undefined {
  return kindsOf(assignment).flatMap((kind) => kind.missingProgram?.() ?? [])[0];
}

/** Whether marks depend on the packages that are installed for the reference folder. */
export function usesInstalledPackages(assignment: Assignment): boolean {
  return kindsOf(assignment).some((kind) => kind.takesProject || kind.toolPackages);
}

/** What must be installed wherever the course's tools are to run, with the versions that the course has. */
export function toolPackages(assignment: Assignment): Record<string, string> {
  const needed = assignment.questions.map((question) => kindOf(question).toolPackages?.(question, assignment) ?? {});
  return Object.fromEntries(needed.flatMap((packages) => Object.entries(packages)));
}

/** Whether any question needs the compiled reference and submission. */
export function usesCompiler(assignment: Assignment): boolean {
  const kinds = kindsOf(assignment);
  return !kinds.some((kind) => kind.skipsCompiler) || kinds.some((kind) => !kind.skipsCompiler && !kind.isMarkedByHand);
}

/** JSX and the settings of tools are left to a project's own tools. */
export function isCompiledInProject({ path }: SourceFile): boolean {
  return /\.([cm]?[jt]s|json)$/.test(path) && !isToolFile(baseName(path));
}

/** The files that are compiled as the reference. Support files, planted bugs and the `run` driver are left out. */
export function referenceSources(assignment: Assignment): SourceFile[] {
  if (!usesCompiler(assignment)) return [];
  const { bugFiles, programFiles, projectSuites } = referenceRoles(assignment);
  const drivers = Object.values(assignment.run ?? {}).filter((file) => !programFiles.includes(file));
  const apart = new Set([...assignment.support, ...bugFiles, ...projectSuites, ...drivers]);
  const sources = assignment.reference.filter(({ path }) => !apart.has(path));
  return assignment.runner ? sources.filter(isCompiledInProject) : sources;
}
