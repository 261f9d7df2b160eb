import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { readAssignment } from '../../assignment/read-assignment.js';
import type { Compiler } from '../../compile/compiler.js';
import { type LocalEngine, withEngine } from '../../engine/local-engine.js';
import { type Kit, KIT_FILE } from '../../files/kit.js';
import type { PublicPart } from '../../kinds/kind.js';
import { codeSpan } from '../../kinds/markdown.js';
import type { PlannedQuestion } from '../../model/plan.js';
import { InputError } from '../../model/problem.js';
import { counted } from '../../model/show.js';
import type { Assignment } from '../../model/spec.js';
import { isCodeFile } from '../../model/submission.js';
import { showTime } from '../../model/time.js';
import { asset, removeOldTarballs } from '../tools.js';
import { type Files, filesOf, refuseTaken, writeFiles } from '../write-files.js';
import { handoutOf } from './handout.js';
import { projectFiles } from './project-files.js';

export interface KitOptions {
  /** The course's folder. Default: the current one. */
  course?: string;
  assignment: string;
  /** Where to write the kit. */
  out: string;
  /** Replaces the files that are there already. */
  force?: boolean;
}

export interface BuiltKit {
  /** The files that students write in. */
  ownFiles: string[];
  /** What the instructor should know before handing it out. */
  notices: string[];
}

type DriverMaker = (assignment: Assignment, compiler: Compiler, fallback?: string) => Promise<unknown>;

function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function refusePlace(out: string, course: string): void {
  if (isWithin(course, out) || ['questions', 'reference'].some((folder) => isWithin(out, join(course, folder)))) {
    throw new InputError(`A kit in ${out} would be mixed with the course's own files. Give --out a folder of its own.`);
  }
}

function readme(
  { title, due, timeZone, runner, questions: specs }: Assignment,
  questions: PublicPart<PlannedQuestion>['questions'],
  ownFiles: string[],
): string {
  const facts = [
    `# ${title}`,
    ownFiles.length > 0 ? `Write your answers in ${ownFiles.map(codeSpan).join(', ')}.` : '',
    due ? `Due: ${showTime(due, { timeZone })}.` : '',
  ];
  const howTo = asset('authoring/kit-how-to.md')
    .trim()
    .replace(/^\| `npm start`.*\n/m, (row) => (runner ? '' : row))
    .replace('QUESTION', () => questions[0]?.planned.id ?? '');
  const sections = questions.flatMap(({ planned: { id, marks, prompt }, instructions }) => [
    `## ${id} (${counted(marks, specs.some((spec) => spec.id === id && spec.bonus) ? 'bonus mark' : 'mark')})`,
    prompt.trim(),
    ...instructions,
  ]);
  return `${[...facts, howTo, ...sections].filter(Boolean).join('\n\n')}\n`;
}

async function assemble(
  engine: LocalEngine,
  assignment: Assignment,
  makeDriver: DriverMaker,
): Promise<BuiltKit & { files: Files }> {
  const { compiler } = engine.pools;
  const whole = await engine.prepare(assignment, { withoutBugs: true });
  const { settings, solutionFiles } = whole;
  const shown = await handoutOf(engine, assignment, whole);
  const { publicPlan: plan, programs, ownFiles: own } = shown;
  const code = [...shown.files, ...own, ...settings.support];
  const ownFiles = own
    .map(({ path }) => path)
    .filter(
      (path) =>
        (isCodeFile(path) || whole.projectFiles?.includes(path)) &&
        !assignment.support.includes(path) &&
        !shown.files.some((file) => file.path === path),
    );
  // Without a `run` setting, `npm start` runs the student's own file.
  const driver = await makeDriver(assignment, compiler, programs[0] ?? solutionFiles[0]);
  const kit: Kit = { formatVersion: 1, plan, driver };
  const promptsFile = code.some(({ path }) => /^readme\.md$/i.test(path)) ? 'QUESTIONS.md' : 'README.md';
  const files = {
    ...filesOf(code),
    ...(await projectFiles(assignment, code)),
    [promptsFile]: readme(assignment, shown.questions, ownFiles),
    [KIT_FILE]: `${JSON.stringify(kit)}\n`,
  };
  return { files, ownFiles, notices: shown.notices };
}

export async function buildKit(
  { course = '.', assignment: name, out, force }: KitOptions,
  makeDriver: DriverMaker,
): Promise<BuiltKit> {
  refusePlace(resolve(out), resolve(course));
  return withEngine(async (engine) => {
    engine.warmUp();
    const { files, ...built } = await assemble(engine, await readAssignment(resolve(course), name), makeDriver);
    if (!force) refuseTaken(out, Object.keys(files), 'Name a new folder, or add --force to replace them.');
    writeFiles(out, files);
    removeOldTarballs(out, files);
    return built;
  });
}
