// Picks the built-in runner where it gives the verdicts of the project's own, and else that one.
import { isSuitePart } from '../../compile/reference-index.js';
import { findGaps } from '../../compile/suite-gaps.js';
import { unsupportedIn } from '../../compile/suite-unsupported.js';
import { parse } from '../../compile/syntax.js';
import { declaredRunner, guessRunner, RUNNER_TITLES } from '../../course/guess-runner.js';
import type { LocalEngine } from '../../engine/local-engine.js';
import { installedPackages } from '../../files/installed-packages.js';
import { sortProjectFiles } from '../../kinds/project-files.js';
import { groupBy } from '../../model/group-by.js';
import { describePlace, InputError, type Problem } from '../../model/problem.js';
import type { RunnerName } from '../../model/spec.js';
import { isCodeFile } from '../../model/submission.js';
import { differencesIn } from './differences.js';
import type { ReferenceCopy, Target } from './draft.js';
import { gather, pathsIn } from './gather.js';
import type { Project } from './read-project.js';
import { readingSettings } from './read-solution.js';
import { createDryRun } from './refine.js';

interface RunnerChoice {
  copy: ReferenceCopy;
  /** A sentence that names the runner and the reason. */
  summary: string;
  notices: string[];
}

const MOST_REASONS = 3;

/** The built-in runner gets the suites and what they import. Their texts are the project's, which `--unskip` may have changed. */
function builtInCopy(project: Project, suites: string[]): ReferenceCopy {
  const { files, settings } = gather(project.folder, suites);
  const texts = files.map((file) => project.texts.find(({ path }) => path === file.path) ?? file);
  return {
    contents: new Map(texts.map(({ path, text }) => [path, Buffer.from(text)])),
    texts,
    suites,
    solution: texts.map(({ path }) => path).filter((path) => isCodeFile(path) && !isSuitePart(path, suites, texts)),
    settings,
    compileSettings: readingSettings(settings.compilerOptions),
  };
}

/** A real runner gets the whole project, since its configuration and its tests may read any file. */
function realCopy({ folder, contents, texts }: Project, suites: string[], runner: RunnerName): ReferenceCopy {
  const sorted = sortProjectFiles({ reference: texts, support: [] }, { projectSuites: suites, bugFiles: [] });
  const solution = sorted.solution.map(({ path }) => path);
  const compileSettings = readingSettings({ paths: pathsIn(folder) });
  return { runner, contents, texts, suites, solution, settings: { runner }, compileSettings };
}

function asClause({ place, message }: Problem, { name }: Target): string {
  const file = place?.file.replace(`reference/${name}/`, '');
  const [sentence = ''] = message.split(/\.(?: |$)/);
  const where = place && file && !file.startsWith('questions/') ? ` at ${describePlace({ ...place, file })}` : '';
  return `the built-in runner stops${where}: ${sentence}`;
}

/** What the suites use and the built-in runner lacks. A project that names no runner is told to install its packages. */
function lackingIn(
  { texts, suites, compileSettings }: ReferenceCopy,
  { courseDir }: Target,
  project: Project,
): string[] {
  const { folders } = installedPackages(courseDir);
  const isLacking = (name?: string): boolean =>
    name === undefined || (!folders.has(name) && !!declaredRunner(project.texts));
  const gaps = findGaps({ files: texts, suites, settings: compileSettings }).filter((gap) => isLacking(gap.package));
  const refused = texts
    .filter(({ path }) => suites.includes(path))
    .flatMap((suite) => unsupportedIn(parse(suite), false, () => undefined))
    .map(({ place, message }) => ({ place, what: message.replace(/ is not supported.*/, '') }));
  // Packages come last, since installing them in the course would not mend the rest.
  return [...gaps.filter((gap) => !gap.package), ...refused, ...gaps.filter((gap) => gap.package)].map(
    ({ place, what }) => `${place && describePlace(place)} uses ${what}`,
  );
}

/** What the built-in runner says when it runs the suites on the solution, if a real runner may do better. */
async function failuresOf(
  engine: LocalEngine,
  target: Target,
  project: Project,
  copy: ReferenceCopy,
): Promise<string[]> {
  const dryRun = createDryRun(engine, { ...target, files: copy.texts, settings: copy.settings });
  const result = await dryRun(new Map(copy.suites.map((suite, index) => [`suite-${index}`, { tests: [{ suite }] }])));
  const problems = Array.isArray(result) ? result.filter(({ place }) => !place?.file.includes('/suite-')) : [];
  const runner = declaredRunner(project.texts);
  // An installed runner can show whether a failure is the solution's own.
  const isWorthTrying =
    problems.some(({ message }) => message.includes('"runner"')) ||
    (runner && installedPackages(project.home).folders.has(runner));
  return isWorthTrying ? problems.slice(0, 1).map((problem) => asClause(problem, target)) : [];
}

/** Why the built-in runner will not do, as clauses. The cheap checks come first. */
async function objectionsTo(
  engine: LocalEngine,
  target: Target,
  project: Project,
  suites: string[],
  runner: RunnerName,
): Promise<string[]> {
  let copy: ReferenceCopy;
  try {
    copy = builtInCopy(project, suites);
  } catch (error) {
    // The project's own runner may know an alias or a kind of file that the built-in one does not.
    if (!(error instanceof InputError) || !declaredRunner(project.texts)) throw error;
    return error.problems.map((problem) => asClause(problem, target));
  }
  const found = [...lackingIn(copy, target, project), ...differencesIn(project, copy.texts, suites, runner)];
  return found.length > 0 ? found : failuresOf(engine, target, project, copy);
}

export async function chooseRunner(
  engine: LocalEngine,
  target: Target,
  { project, suites, wanted }: { project: Project; suites: string[]; wanted?: RunnerName | 'built-in' },
): Promise<RunnerChoice> {
  const runner = wanted === undefined || wanted === 'built-in' ? guessRunner(project.texts, suites) : wanted;
  const [title, real] = [RUNNER_TITLES[runner], realCopy(project, suites, runner)];
  if (wanted === runner) return { copy: real, summary: `The suites run in ${title}, as you asked.`, notices: [] };
  const objections = await objectionsTo(engine, target, project, suites, runner);
  // A clause starts with a place. The same thing in another place is no new reason.
  const alike = groupBy(objections, (clause) => clause.replace(/^\S+:\d+/, ''));
  const reasons = [...alike.values()]
    .slice(0, MOST_REASONS)
    .map(([first]) => first)
    .join('; ');
  if (objections.length > 0 && wanted === undefined)
    return { copy: real, summary: `The suites run in ${title} itself, because ${reasons}.`, notices: [] };
  const why =
    objections.length > 0
      ? 'as you asked'
      : `which is faster, since they use nothing on which it differs from ${title}`;
  return {
    copy: builtInCopy(project, suites),
    summary: `The suites run in the built-in runner, ${why}.`,
    notices: objections.length > 0 ? [`Its verdicts may differ from those of ${title}, because ${reasons}.`] : [],
  };
}
