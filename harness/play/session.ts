// Finds the driver and the solution in a course or a kit, and holds the processes that run them.
import { createHash, randomInt } from 'node:crypto';
import { resolve } from 'node:path';
import { readAssignment } from '../assignment/read-assignment.js';
import type { Compiler } from '../compile/compiler.js';
import type { Packages } from '../compile/packages.js';
import { LocalEngine } from '../engine/local-engine.js';
import { type Kit, readKit } from '../files/kit.js';
import { referenceSources } from '../kinds/index.js';
import { referenceFiles } from '../kinds/page/site.js';
import type { Limits, Outcome } from '../model/observation.js';
import { InputError, type Problem } from '../model/problem.js';
import type { Comparison, Subject } from '../model/spec.js';
import type { SourceFile, Submission } from '../model/submission.js';
import type { Launcher } from '../realm/launcher.js';
import { type Driver, publicDriver } from './driver.js';

export interface SessionOptions {
  /** A course's folder, or a kit's. */
  course?: string;
  assignment: string;
  /** A student's file or folder. By default the reference, and in a kit the kit's folder. */
  solution?: string;
  /** The same text gives the same game. Without one, each game differs. */
  seed?: string;
}

interface EndingContext {
  subject?: Subject;
  comparison: Comparison;
  limits: Limits;
}

/** The functions that play/ needs from folders that it may not import. */
export interface PlayDependencies {
  readSubmission(fileOrDir: string, options: { expectedFiles: string[]; asProject: boolean }): Promise<Submission>;
  badEnding(outcome: Exclude<Outcome, { kind: 'returned' }>, context: EndingContext): Problem & { hint?: string };
}

export interface PlaySession {
  driver: Driver;
  compiler: Compiler;
  launcher: Launcher;
  /** Describes an outcome other than a return, in the same words as marking does. */
  badEnding(outcome: Exclude<Outcome, { kind: 'returned' }>): Problem & { hint?: string };
  /** The solution as it is on disk now. */
  readSolution(): Promise<SourceFile[]>;
  readPackages(): Promise<Packages>;
  nextSeed(): number;
  close(): Promise<void>;
}

/** A whole number is used as it is, so that it gives the game that a test with that `seed` gets. */
function seedFrom(text: string | undefined): number {
  if (text === undefined) return randomInt(2 ** 32);
  return /^\d{1,15}$/.test(text) ? Number(text) : createHash('sha256').update(text).digest().readUInt32BE();
}

function endingContextOf({ kind, entry, limits }: Driver): EndingContext {
  const subject: Subject | undefined = kind === 'program' ? { kind, file: entry } : undefined;
  return { subject, comparison: { prints: true, args: false }, limits };
}

function driverOfKit({ plan, driver }: Kit<Driver>, assignment: string): Driver {
  if (plan.assignment !== assignment)
    throw new InputError(`This folder is for "${plan.assignment}", not "${assignment}". Name that assignment.`);
  if (!driver) throw new InputError(`"${assignment}" has no program to run. Check your code with "npm test".`);
  return driver;
}

async function readCourse(
  course: string,
  name: string,
  compiler: Compiler,
): Promise<{ driver: Driver; reference: SourceFile[] }> {
  const assignment = await readAssignment(course, name);
  const driver = await publicDriver(assignment, compiler);
  if (driver?.kind === 'own-page') return { driver, reference: referenceFiles(assignment) };
  if (driver) return { driver, reference: referenceSources({ ...assignment, run: undefined }) };
  const message = `This assignment has no program to run. Add "run": {"terminal": file} or "run": {"page": file}, with a file of reference/${name}.`;
  throw new InputError([{ place: { file: `questions/${name}/assignment.json` }, message }]);
}

export async function openSession(options: SessionOptions, dependencies: PlayDependencies): Promise<PlaySession> {
  const { course = '.', assignment, seed } = options;
  const kit = readKit<Driver>(course);
  const engine = new LocalEngine({ jobs: 1 });
  const { compiler, launcher } = engine.pools;
  const { driver, reference } = kit
    ? { driver: driverOfKit(kit, assignment), reference: [] }
    : await readCourse(course, assignment, compiler).catch(async (error: unknown) => {
        await engine.close();
        throw error;
      });
  const solution = options.solution ?? (kit && resolve(course));
  engine.warmUp();

  const readGiven = async (path: string): Promise<SourceFile[]> => {
    const wanted = { expectedFiles: driver.solutionFiles, asProject: driver.kind === 'own-page' };
    const { files, refusal } = await dependencies.readSubmission(path, wanted);
    if (refusal !== undefined) throw new InputError([{ place: { file: path }, message: refusal }]);
    return files;
  };
  return {
    driver,
    compiler,
    launcher,
    badEnding: (outcome) => dependencies.badEnding(outcome, endingContextOf(driver)),
    async readSolution() {
      const files = solution === undefined ? reference : await readGiven(solution);
      return files.filter((file) => !driver.files.some(({ path, text }) => path === file.path && text === file.text));
    },
    async readPackages() {
      if (kit) return { entries: kit.plan.settings.packageEntries, modules: kit.plan.packages, absent: [] };
      if (driver.packages.length === 0) return { entries: [], modules: [], absent: [] };
      return compiler.run('readPackages', { courseDir: course, names: driver.packages });
    },
    nextSeed: () => seedFrom(seed),
    close: () => engine.close(),
  };
}
