import { basename, join, resolve } from 'node:path';
import { InputError, type Problem } from '../model/problem.js';
import type { Assignment, Question } from '../model/spec.js';
import { isCodeFile } from '../model/submission.js';
import { readSpec } from './check-schema.js';
import { leakedSecrets } from './check-secrets.js';
import { COURSE_LIMITS } from './limits.js';
import { isFolder, namesIn, readFolder } from './read-folder.js';
import { readQuestion } from './read-question.js';
import { orderQuestions, readSettings } from './read-settings.js';
import { ReferenceFolder } from './reference-folder.js';
import { readSpecFiles } from './spec-files.js';
import { didYouMean, quote, quoteAll } from './wording.js';

/** The names of a course's assignments, sorted. A folder that has none is refused. */
export async function listAssignments(courseDir: string): Promise<string[]> {
  const course = resolve(courseDir);
  if (!isFolder(join(course, 'questions'))) {
    const cause = isFolder(course) ? 'it has no "questions" folder' : 'there is no such folder';
    throw new InputError(
      `${course} is not a course: ${cause}. Name one with --course, or start one with "seedmark init".`,
    );
  }
  const names = namesIn(course, 'questions').filter((name) => isFolder(join(course, 'questions', name)));
  if (names.length > 0) return names;
  const wayOut = 'Put questions in questions/<assignment>/, or run "seedmark new <assignment> --from <file.ts>".';
  throw new InputError(`${course} has no assignments. ${wayOut}`);
}

/** Reads and checks an assignment's settings, questions and reference folder. One InputError holds all problems. */
export async function readAssignment(courseDir: string, name: string): Promise<Assignment> {
  await requireAssignment(courseDir, name);
  const problems: Problem[] = [];
  const specs = readSpecFiles(courseDir, `questions/${name}`, problems);
  if (specs.questions.size === 0 && problems.length === 0) {
    const message = 'This assignment has no questions. Add a file <id>.json for each.';
    problems.push({ place: { file: `questions/${name}` }, message });
  }
  const folder = readReference(courseDir, `reference/${name}`, problems);
  const settingsSpot = specs.settings && (await readSpec('assignment', specs.settings, problems));
  const settings = readSettings(name, settingsSpot, folder);

  const byId = new Map<string, Question>();
  for (const [id, source] of specs.questions) {
    const spot = source && (await readSpec('question', source, problems));
    if (spot) byId.set(id, readQuestion(id, spot, folder));
  }
  const questions = orderQuestions([...specs.questions.keys()], settingsSpot).flatMap((id) => byId.get(id) ?? []);

  const all = [...problems, ...leakedSecrets(questions, settings.support), ...missingSolution(questions, folder)];
  if (all.length > 0) throw new InputError(inReadingOrder(all));
  return { name, courseDir: resolve(courseDir), ...settings, questions, reference: folder.files };
}

async function requireAssignment(courseDir: string, name: string): Promise<void> {
  const names = await listAssignments(courseDir);
  if (names.includes(name)) return;
  const advice = didYouMean(basename(name), names) ?? `It has ${quoteAll(names, 'and')}.`;
  throw new InputError(`This course has no assignment ${quote(name)}. ${advice}`);
}

function readReference(courseDir: string, path: string, problems: Problem[]): ReferenceFolder {
  return new ReferenceFolder(path, isFolder(join(courseDir, path)) ? readFolder(courseDir, path, problems) : undefined);
}

function missingSolution(questions: Question[], folder: ReferenceFolder): Problem[] {
  if (questions.every(({ kind }) => kind === 'manual') || folder.files.some(({ path }) => isCodeFile(path))) return [];
  return [
    { place: { file: folder.path }, message: 'There is no reference solution. Put its .ts files in this folder.' },
  ];
}

/** By file and line, with the end of a very long list summed up. */
function inReadingOrder(problems: Problem[]): Problem[] {
  const byFile = new Map<string, Problem[]>();
  for (const problem of problems) {
    const file = problem.place?.file ?? '';
    if (!byFile.has(file)) byFile.set(file, []);
    byFile.get(file)?.push(problem);
  }
  return [...byFile.keys()].sort().flatMap((file) => {
    const sorted = (byFile.get(file) ?? []).sort((a, b) => (a.place?.line ?? 0) - (b.place?.line ?? 0));
    const more = sorted.splice(COURSE_LIMITS.problemsPerFile).length;
    return more > 0
      ? [...sorted, { place: { file }, message: `There are ${more} more problems in this file.` }]
      : sorted;
  });
}
