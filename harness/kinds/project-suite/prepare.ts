// Runs the suites on the reference. That run fixes the list of tests, and their limits.
import { InputError, type Problem } from '../../model/problem.js';
import { counted } from '../../model/show.js';
import type { Assignment, SuiteTest } from '../../model/spec.js';
import type { SourceFile } from '../../model/submission.js';
import { blockName, isWithin, testKeys } from '../../model/suite.js';
import type { Warning } from '../../model/plan.js';
import type { PrepareContext, Prepared } from '../kind.js';
import type { PlanRuntime } from '../plan-runtime.js';
import { inReferenceFolder } from '../results.js';
import { reviewTypes } from '../suite-types.js';
import { placeIn, wordsOf } from './failure.js';
import { isEverShown, layOut, withoutHidden } from './project.js';
import type { ReportedTest } from './protocol.js';
import { joinRuns, type Run } from './run-once.js';
import { groupsOf, reportOn, runWithRetry } from './run-suites.js';
import { limitsFrom, REFERENCE_LIMITS, runSettings } from './settings.js';
import {
  type Project,
  projectOf,
  type ProjectSuitePlan,
  type ProjectSuiteQuestion,
  type ProjectTest,
} from './types.js';

/** How often `validate` runs the reference. */
const THOROUGH_RUNS = 5;

interface ReferenceRuns {
  /** Only `validate` makes more than one. */
  runs: Run[];
  /** For `validate`: the shown suites without the files of the hidden ones, and every suite without the solution. */
  shownAlone?: Run;
  withoutSolution?: Run;
}

export function solutionOf({ reference, dotFiles = [] }: Assignment, runtime: PlanRuntime): SourceFile[] {
  const paths = runtime.compiledReference.projectFiles ?? [];
  return [...reference, ...dotFiles].filter(({ path }) => paths.includes(path));
}

/** Runs suites on the instructor's own code. A timeout on a busy machine gets a second try. */
export async function runTrusted(
  runtime: PlanRuntime,
  project: Project,
  solution: SourceFile[],
  suites: string[],
  limits = REFERENCE_LIMITS,
): Promise<Run> {
  const settings = runSettings(runtime, project, { limits, isTrusted: true });
  const runs: Run[] = [];
  for (const group of groupsOf(suites, project.files, settings)) {
    const files = layOut([runtime.compiledReference.starter, solution], project, group);
    runs.push(await runWithRetry(settings, files, group, []));
  }
  return joinRuns(runs);
}

async function runReference(
  { assignment, runtime, options }: PrepareContext,
  project: Project,
): Promise<ReferenceRuns> {
  const solution = solutionOf(assignment, runtime);
  const wanted = assignment.questions.filter(
    ({ id, kind }) => kind === 'project-suite' && (options.questions?.includes(id) ?? true),
  );
  const entries = (wanted as ProjectSuiteQuestion[]).flatMap(({ tests }) => tests);
  const filesOf = (some: SuiteTest[]): string[] => [...new Set(some.map(({ file }) => file))];
  const runs: Run[] = [];
  while (runs.length < (options.isThorough ? THOROUGH_RUNS : 1) && !runs[0]?.exceeded)
    runs.push(await runTrusted(runtime, project, solution, filesOf(entries)));
  if (!options.isThorough || runs[0]?.exceeded) return { runs };
  const shown = filesOf(entries.filter(isEverShown));
  return {
    runs,
    shownAlone:
      project.shown && shown.length > 0
        ? await runTrusted(runtime, withoutHidden(project), solution, shown)
        : undefined,
    withoutSolution: await runTrusted(runtime, project, [], filesOf(entries)),
  };
}

/** All questions of an assignment share the reference's runs. */
const started = new WeakMap<PlanRuntime, Promise<ReferenceRuns>>();

function testsOf(entry: SuiteTest, reported: ReportedTest[]): { tests: ProjectTest[]; skipped: number } {
  const { file, describe, weight, example, display } = entry;
  const names = reported.map(({ titles }) => titles.join(' > '));
  const keys = testKeys(names.map((name) => ({ name })));
  const picked = [...reported.entries()].filter(([index]) => isWithin(names[index] ?? '', blockName(describe)));
  const run = picked.filter(([, { status }]) => status !== 'skipped');
  const tests = run.map(([index, { titles }]): ProjectTest => {
    const repeat = names.slice(0, index).filter((name) => name === names[index]).length;
    const place = { file, titles, repeat };
    return {
      name: keys[index] ?? '',
      isNamed: true,
      kind: 'suite',
      example,
      weight: weight / run.length,
      display,
      cases: [],
      ...place,
    };
  });
  return { tests, skipped: picked.length - run.length };
}

const passesIn = (run: Run, test: ProjectTest, all: ProjectTest[]): boolean =>
  reportOn(test, run.reports.get(test.file)?.tests ?? [], all)?.status === 'passed';

function reviewEntry(
  entry: SuiteTest,
  { runs, shownAlone }: ReferenceRuns,
  assignment: Assignment,
): { tests: ProjectTest[]; problems: Problem[]; warnings: Warning[] } {
  const { file, describe, place } = entry;
  const [first] = runs as [Run];
  const report = first.reports.get(file);
  const inSuite = (message: string, error = ''): Problem =>
    inReferenceFolder(assignment, { place: placeIn(error, [{ path: file, text: '' }]) ?? { file }, message });
  const refused = (problem: Problem): ReturnType<typeof reviewEntry> => ({
    tests: [],
    problems: [problem],
    warnings: [],
  });
  if (!report || (report.error !== undefined && report.tests.length === 0)) {
    const running = first.progress.get(file)?.running;
    const cause = first.exceeded
      ? `It passed the limit of ${first.exceeded}.`
      : wordsOf(report?.error ?? first.stderr) ||
        'It did not report the suite. Check that its settings include this file.';
    const what = running === undefined ? 'run this suite' : `finish the test "${running}"`;
    return refused(
      inSuite(
        `${assignment.runner} cannot ${what} on the reference. Mend the suite, the reference or the project's settings.\n${cause}`,
        report?.error,
      ),
    );
  }
  const { tests, skipped } = testsOf(entry, report.tests);
  const block = describe === undefined ? '' : ` under the describe ${JSON.stringify(describe)}`;
  if (tests.length === 0 && report.error !== undefined)
    return refused(
      inSuite(
        `This suite fails on the reference. Mend the suite or the reference.\n${wordsOf(report.error)}`,
        report.error,
      ),
    );
  if (tests.length === 0) {
    const message =
      skipped > 0
        ? `Every test of "${file}"${block} is skipped. Switch on those that should count: remove ".skip", or the "x" of "xit".`
        : `"${file}" has no test to run${block}. Add one, or check the title.`;
    return refused({ place, message });
  }
  const problems = tests.flatMap((test) => {
    const passes = runs.filter((run) => passesIn(run, test, tests)).length;
    const error =
      runs.map((run) => reportOn(test, run.reports.get(file)?.tests ?? [], tests)?.error).find(Boolean) ?? '';
    if (passes === 0)
      return inSuite(
        `The test "${test.name}" fails on the reference. Mend the suite or the reference.\n${wordsOf(error)}`,
        error,
      );
    if (passes < runs.length)
      return inSuite(
        `The test "${test.name}" is flaky: it passed in ${passes} of ${runs.length} runs on the reference. Make its name and result independent of chance and of time, or skip it.`,
        error,
      );
    if (shownAlone && isEverShown(entry) && !passesIn(shownAlone, test, tests))
      return inSuite(
        `The shown test "${test.name}" fails without the files of the hidden tests. List the data that it needs under "support", or move it to a suite of its own.`,
      );
    return [];
  });
  const skips = `This suite skips ${counted(skipped, 'test')}${block}, so they earn no mark and catch nothing. Turn on those that should count.`;
  return { tests, problems, warnings: skipped > 0 ? [inSuite(skips)] : [] };
}

export async function prepareProjectSuite(
  question: ProjectSuiteQuestion,
  context: PrepareContext,
): Promise<Prepared<ProjectSuitePlan>> {
  const { kind, id, prompt, marks, allOrNothing, place } = question;
  const { assignment, runtime, compiledReference } = context;
  if (!started.has(runtime)) started.set(runtime, runReference(context, projectOf(compiledReference, kind)));
  const found = await started.get(runtime)!;
  const { types } = projectOf(compiledReference, kind);
  const entries = question.tests.map((entry) => {
    const reviewed = reviewEntry(entry, found, assignment);
    const read = types?.suites[entry.file];
    if (!read) return reviewed;
    const ofTypes = reviewTypes(
      assignment,
      read,
      reviewed.tests.map(({ name }) => name),
    );
    return {
      ...reviewed,
      problems: [...reviewed.problems, ...ofTypes.problems],
      warnings: [...reviewed.warnings, ...ofTypes.warnings],
    };
  });
  const problems = entries.flatMap((entry) => entry.problems);
  if (problems.length > 0) throw new InputError(problems);

  const tests = entries.flatMap((entry) => entry.tests);
  const warnings = entries.flatMap((entry) => entry.warnings);
  const { withoutSolution } = found;
  const checksTypes = tests.some(({ file }) => types?.suites[file]?.types?.subjects.length);
  if (withoutSolution && !checksTypes && tests.every((test) => passesIn(withoutSolution, test, tests))) {
    const message =
      'Every test passes without the solution, so every student would get the mark. Take the file that students write out of "support", or put an unfinished version of it in the "starter" folder.';
    warnings.push({ place, message, isSerious: assignment.starter ? undefined : true });
  }
  const limits = limitsFrom(found.runs[0]!, question.limits);
  return { planned: { kind, id, prompt, marks, allOrNothing, tests, limits }, warnings };
}
