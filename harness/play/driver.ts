// What playing needs of an assignment, without any of the reference's code.
import type { Wanted } from '../model/needs.js';
import type { Limits } from '../model/observation.js';
import type { Assignment, TestedQuestion } from '../model/spec.js';
import type { SourceFile } from '../model/submission.js';
import type { Json } from '../model/value.js';
import { pageFiles } from './page/page-files.js';
import { surveySolution } from './solution-survey.js';

/** Plain JSON that is safe to give to students. */
export interface Driver {
  assignment: string;
  /** `program`: the solution is itself what runs at the terminal. */
  kind: 'terminal' | 'program' | 'page';
  /** The file that `run` names. */
  entry: string;
  /** That file and, for a page, those that it loads. A program has none. */
  files: SourceFile[];
  support: SourceFile[];
  compilerOptions: Record<string, Json>;
  provide: string[];
  packages: string[];
  /** The paths of the files that students write. */
  solutionFiles: string[];
  /** The functions and classes that the questions ask for. */
  names: Wanted[];
  /** For each answer, or each order of a page. */
  limits: Limits;
}

const LEAST_LIMITS: Limits = { steps: 50_000_000, memoryMb: 256, outputKb: 1_024 };

function limitsFor(questions: TestedQuestion[]): Limits {
  const most = (limit: keyof Limits): number =>
    Math.max(LEAST_LIMITS[limit], ...questions.map(({ limits }) => limits[limit] ?? 0));
  return { steps: most('steps'), memoryMb: most('memoryMb'), outputKb: most('outputKb') };
}

/** The driver that the assignment's `run` names, if it names one. */
export function publicDriver(assignment: Assignment): Driver | undefined {
  const { name, run, reference, compilerOptions, provide, packages } = assignment;
  if (!run) return undefined;
  const questions = assignment.questions.filter((question) => question.kind === 'tested');
  const entry = 'page' in run ? run.page : run.terminal;
  const { solutionFiles, names, secretFiles } = surveySolution(assignment, questions, entry);
  const kind = 'page' in run ? 'page' : solutionFiles.includes(entry) ? 'program' : 'terminal';
  const own = kind === 'terminal' ? reference.filter(({ path }) => path === entry) : [];
  return {
    assignment: name,
    kind,
    entry,
    files: kind === 'page' ? pageFiles(assignment, entry, secretFiles) : own,
    support: reference.filter(({ path }) => assignment.support.includes(path)),
    compilerOptions,
    provide,
    packages,
    solutionFiles,
    names,
    limits: limitsFor(questions),
  };
}
