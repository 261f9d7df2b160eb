// Finds each question's mutation scope: the parts of the reference in which its tests should catch a bug.
import { ts } from 'ts-morph';
import type { Requirements, Wanted } from '../../model/needs.js';
import { blockName, isWithin } from '../../model/suite.js';
import { type Codebase, readCodebase, type SourceTask } from '../codebase.js';
import { locate, locateProgram } from '../locate.js';
import { isAction, runsAtLoad } from '../outline.js';
import { filesLoadedBy, reach, type Site, sitesOf } from '../reach.js';
import { describedTitle } from '../suite-syntax.js';

export interface QuestionRoots {
  need: Requirements;
  suites: { file: string; describe?: string | string[] }[];
}

export interface ScopeSpan {
  file: string;
  start: number;
  end: number;
  /** Whether it is the very function that the question is about. */
  isOwnFunction: boolean;
}

function suiteRoots(codebase: Codebase, { file: path, describe }: QuestionRoots['suites'][number]): Site[] {
  const file = codebase.files.find((other) => other.path === path);
  // A nested block is no root. The names that it mentions are among its question's helpers.
  const isRun = (title: string | undefined): boolean => title === undefined || isWithin(title, blockName(describe));
  return file ? sitesOf(file, (unit) => isAction(unit) && isRun(describedTitle(unit.node))) : [];
}

function programRoots(codebase: Codebase, { program }: Requirements): Site[] {
  const file = program === undefined ? undefined : locateProgram(codebase, program, []);
  return file ? filesLoadedBy(codebase, file).flatMap((loaded) => sitesOf(loaded, runsAtLoad)) : [];
}

/** A scope is all the code that a question's tests reach, except what it `uses` and the subjects of other questions. */
export function findMutationScopes(task: SourceTask & { questions: QuestionRoots[] }): ScopeSpan[][] {
  const codebase = readCodebase(task.files, task.settings);
  const sitesFor = (wanted: (Wanted | undefined)[]): Site[] =>
    wanted.flatMap((one) => (one && locate(codebase, one)) ?? []);
  const subjects = sitesFor(task.questions.map(({ need }) => need.subject));
  return task.questions.map(({ need, suites }) => {
    const [subject] = sitesFor([need.subject]);
    const roots = [
      ...sitesFor([need.subject, ...need.helpers]),
      ...programRoots(codebase, need),
      ...suites.flatMap((suite) => suiteRoots(codebase, suite)),
    ];
    const others = need.subject || need.program ? subjects.filter(({ unit }) => unit !== subject?.unit) : [];
    return reach(codebase, roots, [...others, ...sitesFor(need.uses)]).map(({ file, unit }) => ({
      file: file.path,
      start: unit.node.getStart(),
      end: unit.node.end,
      isOwnFunction: unit === subject?.unit && ts.isFunctionLike(unit.value),
    }));
  });
}
