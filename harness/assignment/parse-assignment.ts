// Turns an assignment's files into a checked `Assignment`. It reads no folder, so the files may come from anywhere.
import { readSpec } from '../course/check-schema.js';
import type { JsonNode } from '../course/json-node.js';
import { COURSE_LIMITS } from '../course/limits.js';
import type { CourseFile } from '../course/read-folder.js';
import { orderQuestions, readSettings, realRunnerOf } from '../course/read-settings.js';
import { ReferenceFolder } from '../course/reference-folder.js';
import type { QuestionJson } from '../course/spec-json.js';
import { quote } from '../course/wording.js';
import type { Decoded } from '../files/decode-text.js';
import { kindOf, kindOfFile, kindsOf } from '../kinds/index.js';
import { groupBy } from '../model/group-by.js';
import { InputError, type Problem } from '../model/problem.js';
import type { Assignment, Question, RunnerName } from '../model/spec.js';
import { isCodeFile, isPageFile, type SourceFile } from '../model/submission.js';

export interface AssignmentFiles {
  name: string;
  /** The folder from which marking later finds the assignment's packages. */
  courseDir: string;
  /** The files of `questions/<name>`, by their path in that folder. Any that is not a spec is ignored. */
  questions: Map<string, Decoded>;
  /** The files of `reference/<name>`, by their path in that folder, if there is such a folder. */
  reference?: Map<string, CourseFile>;
  /** The files that could not be read. They are reported together with the problems of the others. */
  unreadable?: Problem[];
}

/** This also matches the names that Notepad or an editor gives a JSON file, so that no question is lost. */
const SPEC_NAME = /^([^/]+)\.json(c|\.txt)?$/i;

const SETTINGS_ID = 'assignment';

export function isSpecName(path: string): boolean {
  return SPEC_NAME.test(path);
}

/** Checks the settings, the questions and the reference files that they name. One InputError holds all problems. */
export async function parseAssignment(files: AssignmentFiles): Promise<Assignment> {
  const { name, courseDir, unreadable = [] } = files;
  const problems = [...unreadable];
  const specFolder = `questions/${name}`;
  const specs = specsById(specFolder, files.questions, problems);
  const ids = [...specs.keys()].filter((id) => id !== SETTINGS_ID).sort();
  if (ids.length === 0 && !problems.some(({ place }) => place?.file.startsWith(specFolder))) {
    const message = 'This assignment has no questions. Add a file <id>.json for each.';
    problems.push({ place: { file: specFolder }, message });
  }
  const settingsFile = specs.get(SETTINGS_ID);
  const settingsNode = settingsFile && (await readSpec('assignment', settingsFile, problems));
  const runner = realRunnerOf(settingsNode?.value);
  const nodes = new Map<string, JsonNode<QuestionJson>>();
  for (const id of ids) {
    const source = specs.get(id);
    const node = source && (await readSpec('question', source, problems));
    if (node) nodes.set(id, node);
  }

  const kinds = [...nodes.values()].map(({ value }) => kindOfFile(value, runner));
  const [isProject, runsTool] = [kinds.some((kind) => kind.takesProject), kinds.some((kind) => kind.toolPackages)];
  const folder = new ReferenceFolder(`reference/${name}`, files.reference, isProject || runsTool);
  const settings = readSettings(name, settingsNode, folder);
  const byId = new Map([...nodes].map(([id, node]) => [id, readQuestion(id, node, folder, runner)]));
  const questions = orderQuestions(ids, settingsNode).flatMap((id) => byId.get(id) ?? []);

  const all = [
    ...problems,
    ...leakedSecrets(questions, settings.support),
    ...missingSolution(questions, folder, isProject),
  ];
  if (all.length > 0) throw new InputError(inReadingOrder(all));
  return {
    name,
    courseDir,
    ...settings,
    compilerOptions: Object.assign(
      {},
      ...kindsOf({ questions }).map((kind) => kind.compilerOptions),
      settings.compilerOptions,
    ),
    questions,
    reference: folder.files,
    ...(runsTool && { dotFiles: folder.projectFiles.dotFiles }),
    ...(isProject && { ...folder.projectFiles, runner }),
  };
}

export function readQuestion(
  id: string,
  json: JsonNode<QuestionJson>,
  folder: ReferenceFolder,
  runner?: RunnerName,
): Question {
  const { prompt = '', marks = 1, bonus } = json.value;
  const kind = kindOfFile(json.value, runner);
  if (!kind.isMarkedByHand) json.refuse(['rubric'], 'needs a question of its own, with "manual": true.');
  const lines = Object.fromEntries(linesOf(json));
  const heading = { id, prompt, marks, ...(bonus && { bonus }) };
  return { ...heading, place: { file: json.place.file }, lines, kind: kind.name, ...kind.parse(json, folder) };
}

function linesOf(json: JsonNode<unknown>, prefix = ''): [path: string, line: number][] {
  return json.members().flatMap(([key, member]) => {
    const path = `${prefix}${String(key)}`;
    return [[path, member.line], ...(Array.isArray(member.value) ? [] : linesOf(member, `${path}.`))];
  });
}

/** Students are given the support files, so none may be something that they are marked against. */
function leakedSecrets(questions: Question[], support: string[]): Problem[] {
  return questions
    .flatMap((question) => kindOf(question).secretFiles?.(question) ?? [])
    .filter(({ file }) => support.includes(file))
    .map(({ file, what, place }) => ({
      place,
      message: `${quote(file)} is ${what}, but "support" in assignment.json hands it to students. Take it out of "support".`,
    }));
}

/** The specs, with paths relative to the course. The id of a file that is not text maps to undefined. */
function specsById(
  folder: string,
  files: Map<string, Decoded>,
  problems: Problem[],
): Map<string, SourceFile | undefined> {
  const specs = new Map<string, SourceFile | undefined>();
  for (const [name, content] of files) {
    const stem = SPEC_NAME.exec(name)?.[1];
    if (stem === undefined) continue;
    const path = `${folder}/${name}`;
    const id = stem.toLowerCase() === SETTINGS_ID ? SETTINGS_ID : stem;
    const report = (message: string): void => void problems.push({ place: { file: path }, message });
    if (specs.has(id)) report(`Another file of this folder is also called ${quote(id)}. Remove or rename one of them.`);
    else specs.set(id, content.kind === 'text' ? { path, text: content.text } : undefined);
    if (content.kind === 'binary') report(`This is ${content.what}, not JSON. Save it as plain text.`);
  }
  return specs;
}

function missingSolution(questions: Question[], folder: ReferenceFolder, isProject: boolean): Problem[] {
  if (
    questions.every((question) => kindOf(question).isMarkedByHand) ||
    folder.files.some(({ path }) => isCodeFile(path) || (isProject && isPageFile(path)))
  )
    return [];
  return [
    { place: { file: folder.path }, message: 'There is no reference solution. Put its .ts files in this folder.' },
  ];
}

/** Sorts problems by file and line. Past the limit for one file, the rest are only counted. */
function inReadingOrder(problems: Problem[]): Problem[] {
  const byFile = groupBy(problems, ({ place }) => place?.file ?? '');
  return [...byFile.keys()].sort().flatMap((file) => {
    const sorted = (byFile.get(file) ?? []).sort((a, b) => (a.place?.line ?? 0) - (b.place?.line ?? 0));
    const more = sorted.splice(COURSE_LIMITS.problemsPerFile).length;
    return more > 0
      ? [...sorted, { place: { file }, message: `There are ${more} more problems in this file.` }]
      : sorted;
  });
}
