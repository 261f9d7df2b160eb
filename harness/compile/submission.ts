// Everything that can be learned about a submission without running it.
import { withCpuLimit } from '../model/cpu-limit.js';
import { nearest } from '../model/nearest.js';
import type { CompileSettings, Need, Wanted } from '../model/needs.js';
import type { Place, Problem } from '../model/problem.js';
import type { Binding, CompiledModule, Scope } from '../model/program.js';
import type { Diagnostic } from '../model/results.js';
import { isTestFile, type SourceFile } from '../model/submission.js';
import { type Codebase, readCodebase } from './codebase.js';
import { borrowingModules } from './loan.js';
import { guessedBindings, locate, locateProgram, solutionFiles, valueNames } from './locate.js';
import { runsAtLoad } from './outline.js';
import { filesLoadedBy, reach, type Site, sitesOf } from './reach.js';
import { findBreach } from './rules.js';
import { isStarterFile, isStub } from './stubs.js';
import { lineAt, lineOf } from './syntax.js';
import { closeWorkbench, typeErrorsIn } from './type-check.js';

/** What stands against a question before anything is run. */
export interface Obstacles {
  syntaxError?: Diagnostic;
  typeError?: Diagnostic;
  breach?: Problem;
}

export interface Finding {
  /** The subject's name and the helpers' names. */
  scope: Scope;
  /** The program's file. */
  program?: string;
  /** Set where the subject was not found. It may still turn up among exports that are computed. */
  absent?: Problem;
  /** The syntax error that may have hidden an absent subject, or cut a program short. */
  nearbyError?: Diagnostic;
  stub?: Place;
  obstacles: Obstacles;
  /** What is left of them once the reference's versions of `uses` are in place. */
  obstaclesWhenBorrowing: Obstacles;
  /** The lines that stay the student's own even then. Only a question with `uses` has them. */
  ownLines?: { file: string; first: number; last: number }[];
}

export interface SubmissionTask {
  files: SourceFile[];
  settings: CompileSettings;
  starter: SourceFile[];
  /** The reference's solution files and their top-level names. */
  solution: { files: string[]; names: Wanted[] };
  needs: Need[];
  /** `skip` is for code that the checker has died on. */
  types: 'warn' | 'fail' | 'skip';
  traceBranches?: boolean;
}

export interface CompiledSubmission {
  modules: CompiledModule[];
  diagnostics: Diagnostic[];
  /** One for each need. */
  findings: Finding[];
  /** Where each of the reference's top-level names is in this code, for tests that are drawn later. */
  scope: Scope;
  /** The type checker was stopped, so type errors and rules were not looked for. */
  stalled: boolean;
}

const TYPE_CHECK_CPU_MS = { base: 5_000, perKb: 20 };

function linesOf({ file, unit }: Site): { file: string; first: number; last: number } {
  return { file: file.path, first: lineOf(unit.node), last: lineAt(file.tree, unit.node.end) };
}

function holds(site: Site, { place }: Diagnostic): boolean {
  const { file, first, last } = linesOf(site);
  return place?.file === file && first <= (place.line ?? 0) && (place.line ?? 0) <= last;
}

function syntaxErrorIn(sites: Site[]): Diagnostic | undefined {
  return sites.flatMap(({ file, unit }) =>
    file.broken.filter(({ name }) => name !== undefined && unit.declares.includes(name) && !unit.imported),
  )[0]?.error;
}

function absence(codebase: Codebase, { name }: Wanted, task: SubmissionTask): Problem {
  const others = valueNames(solutionFiles(codebase)).filter(
    (other) => !task.solution.names.some((known) => known.name === other.name),
  );
  const close = nearest(
    name,
    others.map((other) => other.name),
  );
  const found = others.find((other) => other.name === close);
  if (!found)
    return { message: `Your code has no \`${name}\`. Write it at the top level of a file, with exactly that name.` };
  const place = { file: found.file.path, line: lineOf(found.unit.node) };
  return {
    place,
    message: `Your code has no \`${name}\`; found \`${found.name}\`. Rename it: the spelling and the capitals must match.`,
  };
}

function bindingsOf(codebase: Codebase, wanted: Wanted): Binding[] {
  const found = locate(codebase, wanted);
  return found ? [found.binding] : guessedBindings(codebase, wanted);
}

/** A question of suites has no subject. It is missing only if none of what they import is written. */
function findHelpers(
  codebase: Codebase,
  { helpers }: Need,
  task: SubmissionTask,
): Partial<Finding> & { roots: Site[] } {
  const sites = helpers.flatMap((wanted) => locate(codebase, wanted) ?? []);
  const code = sites.filter(({ unit }) => !runsAtLoad(unit));
  const [first] = code;
  const isUnwritten = first && code.every(({ unit }) => isStub(unit, task.starter));
  return { roots: [], stub: isUnwritten ? { file: first.file.path, line: lineOf(first.unit.node) } : undefined };
}

function findSubject(codebase: Codebase, need: Need, task: SubmissionTask): Partial<Finding> & { roots: Site[] } {
  const errors = solutionFiles(codebase).flatMap(({ broken }) => broken);
  if (need.program !== undefined) {
    const file = locateProgram(codebase, need.program, task.solution.files);
    if (!file)
      return {
        roots: [],
        absent: { message: `There is no file named \`${need.program}\`. Hand in the program under that name.` },
      };
    const loaded = filesLoadedBy(codebase, file);
    const roots = loaded.flatMap((one) => sitesOf(one, runsAtLoad));
    const nearbyError = loaded.flatMap(({ broken }) => broken)[0]?.error;
    const stub = !nearbyError && isStarterFile(file.tree, task.starter) ? { file: file.path } : undefined;
    return { roots, program: file.path, nearbyError, stub };
  }
  if (!need.subject) return findHelpers(codebase, need, task);
  const site = locate(codebase, need.subject);
  if (site) {
    return {
      roots: [site],
      stub: isStub(site.unit, task.starter) ? { file: site.file.path, line: lineOf(site.unit.node) } : undefined,
    };
  }
  const names = [need.subject.name, ...need.subject.aliases];
  const nearbyError = errors.find(({ text }) =>
    text.split(/[^\p{L}\d_$]+/u).some((word) => names.includes(word)),
  )?.error;
  return { roots: [], absent: absence(codebase, need.subject, task), nearbyError };
}

function examine(codebase: Codebase, need: Need, task: SubmissionTask, typeErrors?: Diagnostic[]): Finding {
  const { roots, ...found } = findSubject(codebase, need, task);
  const sitesFor = (wanted: Wanted[]): Site[] => wanted.flatMap((one) => locate(codebase, one) ?? []);
  const rules = typeErrors && need.rules;
  const fatalTypeErrors = task.types === 'fail' ? (typeErrors ?? []) : [];
  const mayBeBlocked = rules || fatalTypeErrors.length > 0 || codebase.files.some(({ broken }) => broken.length > 0);

  const obstaclesAvoiding = (avoided: Site[]): Obstacles => {
    if (!mayBeBlocked) return {};
    const own = reach(codebase, roots, avoided);
    const needed = reach(codebase, [...roots, ...sitesFor(need.helpers)], avoided);
    return {
      syntaxError: syntaxErrorIn(needed),
      typeError: fatalTypeErrors.find((error) => needed.some((site) => holds(site, error))),
      breach: rules
        ? findBreach(
            codebase,
            need.subject || need.program ? own : needed,
            rules,
            task.solution.names.map(({ name }) => name),
          )
        : undefined,
    };
  };
  const obstacles = obstaclesAvoiding([]);
  return {
    scope: [...(need.subject ? [need.subject] : []), ...need.helpers].map((wanted) => [
      wanted.name,
      bindingsOf(codebase, wanted),
    ]),
    ...found,
    ownLines: need.uses.length > 0 ? reach(codebase, roots, sitesFor(need.uses)).map(linesOf) : undefined,
    obstacles,
    obstaclesWhenBorrowing: need.uses.length > 0 ? obstaclesAvoiding(sitesFor(need.uses)) : obstacles,
  };
}

/** Type errors and findings, unless the type checker stalls or overflows on this code. */
function checkTypes(
  codebase: Codebase,
  task: SubmissionTask,
): { errors: Diagnostic[]; findings: Finding[] } | undefined {
  const paths = codebase.files.map(({ path }) => path).filter((path) => !isTestFile(path));
  const kilobytes = codebase.files.reduce((sum, { tree }) => sum + tree.text.length / 1000, 0);
  let isSound = true;
  try {
    return withCpuLimit(TYPE_CHECK_CPU_MS.base + TYPE_CHECK_CPU_MS.perKb * kilobytes, () => {
      if (!isSound) closeWorkbench();
      isSound = false;
      const errors = typeErrorsIn(codebase, paths);
      const findings = task.needs.map((need) => examine(codebase, need, task, errors));
      isSound = true;
      return { errors, findings };
    })?.result;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  } finally {
    if (!isSound) closeWorkbench();
  }
}

export function compileSubmission(task: SubmissionTask): CompiledSubmission {
  const codebase = readCodebase(task.files, task.settings, { traceBranches: task.traceBranches });
  const checked = task.types === 'skip' ? undefined : checkTypes(codebase, task);
  const gaveUp: Diagnostic = {
    kind: 'note',
    message: 'The types were not checked: they take the compiler too long to work out.',
  };
  return {
    modules: codebase.modules,
    diagnostics: [...codebase.diagnostics, ...(checked?.errors ?? [gaveUp])],
    findings: checked?.findings ?? task.needs.map((need) => examine(codebase, need, task)),
    scope: task.solution.names.map((wanted) => [wanted.name, bindingsOf(codebase, wanted)]),
    stalled: !checked,
  };
}

/** The modules that change when the reference's versions of `uses` replace the student's. */
export function compileBorrowing(task: {
  files: SourceFile[];
  settings: CompileSettings;
  uses: Wanted[];
}): CompiledModule[] {
  return borrowingModules(readCodebase(task.files, task.settings), task.uses);
}
