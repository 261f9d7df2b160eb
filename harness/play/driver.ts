// Makes the driver: what `run` needs of an assignment, without any of the solution's code.
import type { Compiler } from '../compile/compiler.js';
import type { CompiledDriver } from '../compile/driver.js';
import { ReferenceIndex } from '../compile/reference-index.js';
import type { ResultType } from '../compile/result-types.js';
import { kindOf, referenceRoles, referenceSources } from '../kinds/index.js';
import { referenceFiles } from '../kinds/page/site.js';
import { sortProjectFiles } from '../kinds/project-files.js';
import { testedQuestions } from '../kinds/tested/questions.js';
import { withImportedFiles } from '../model/imports.js';
import type { Wanted } from '../model/needs.js';
import type { Limits } from '../model/observation.js';
import { InputError } from '../model/problem.js';
import { findFile, joinPath } from '../model/resolve-import.js';
import type { Assignment, TestedQuestion } from '../model/spec.js';
import { isCodeFile, type SourceFile } from '../model/submission.js';
import type { Json } from '../model/value.js';

/** Plain JSON that is safe to give to students. */
export interface Driver {
  assignment: string;
  /** With `program` the solution is itself what runs at the terminal, and with `own-page` it is itself the page. */
  kind: 'terminal' | 'program' | 'page' | 'own-page';
  /** The file that `run` names. */
  entry: string;
  /** That file and, for a page, those that it loads. A program has none, and `own-page` those that a solution may lack. */
  files: SourceFile[];
  support: SourceFile[];
  compilerOptions: Record<string, Json>;
  provide: string[];
  packages: string[];
  /** The paths of the files that students write. */
  solutionFiles: string[];
  /** The functions and classes that the questions ask for. */
  names: Wanted[];
  /** For a page: the types of the results that it may ask for. An older kit has none. */
  resultTypes?: ResultType[];
  /** These limits apply afresh after each line of input, or to each call from a page. */
  limits: Limits;
}

const LEAST_LIMITS: Limits = { steps: 50_000_000, memoryMb: 256, outputKb: 1_024 };

function limitsFor(questions: TestedQuestion[]): Limits {
  const most = (limit: keyof Limits): number =>
    Math.max(LEAST_LIMITS[limit], ...questions.map(({ limits }) => limits[limit] ?? 0));
  return { steps: most('steps'), memoryMb: most('memoryMb'), outputKb: most('outputKb') };
}

const LINK = /<(?:script|link|img)\b[^>]*?\s(?:src|href)\s*=\s*["']?([^"'\s>?#]+)/gi;

function linkedFiles({ path, text }: SourceFile, paths: string[]): string[] {
  return [...text.matchAll(LINK)].flatMap(
    ([, link = '']) => findFile(link.startsWith('/') ? joinPath(link) : joinPath(path, '..', link), paths) ?? [],
  );
}

/** The files of the reference folder that make up a page. No other file is served or put in a kit with it. */
function pageFiles({ name, reference, support }: Assignment, entry: string, secretFiles: Set<string>): SourceFile[] {
  const refuse = (message: string): never => {
    throw new InputError([{ place: { file: `reference/${name}/${entry}` }, message }]);
  };
  const page = reference.find(({ path }) => path === entry && /\.html?$/i.test(path));
  if (!page)
    return refuse('"run" names this file as the page, but it is no HTML file. Name the .html file that loads it.');

  const paths = reference.map(({ path }) => path);
  const loaded = withImportedFiles([entry, ...linkedFiles(page, paths)], reference);
  const secret = [...loaded].find((path) => secretFiles.has(path));
  if (secret !== undefined) {
    refuse(
      `The page loads ${secret}, which students must not get. Reach the solution through \`seedmark.call\`, and take its types with \`import type\`.`,
    );
  }
  return reference.filter(({ path }) => loaded.has(path) && (path === entry || !support.includes(path)));
}

const isQuotedIn = (text: string, name: string): boolean =>
  [...'\'"`'].some((mark) => text.includes(mark + name + mark));

function ownPageDriver(assignment: Assignment, entry: string): Driver {
  const { name, compilerOptions, support, starter = [] } = assignment;
  return {
    assignment: name,
    kind: 'own-page',
    entry,
    files: starter.filter(({ path }) => !isCodeFile(path)),
    compilerOptions,
    provide: [],
    packages: [],
    support: referenceFiles(assignment).filter(({ path }) => support.includes(path)),
    solutionFiles: sortProjectFiles(assignment, referenceRoles(assignment)).solution.map(({ path }) => path),
    names: [],
    limits: LEAST_LIMITS,
  };
}

/**
 * The driver that the assignment's `run` names. Without `run`, it is the page that the questions ask for, or else the
 * terminal program `fallback`, if that is given.
 */
export async function publicDriver(
  assignment: Assignment,
  compiler: Compiler,
  fallback?: string,
): Promise<Driver | undefined> {
  const { name, reference, compilerOptions, provide, packages } = assignment;
  const [ownPage] = assignment.questions.flatMap((question) => kindOf(question).pageOf?.(question) ?? []);
  if (!assignment.run && ownPage !== undefined) return ownPageDriver(assignment, ownPage);
  const run = assignment.run ?? (fallback === undefined ? undefined : { terminal: fallback });
  if (!run) return undefined;
  const support = reference.filter(({ path }) => assignment.support.includes(path));
  const settings = { compilerOptions, provide, support, packages, packageEntries: [] };
  const task = { files: referenceSources(assignment), settings };
  const outline = await compiler.run('outlineReference', task);
  const roles = referenceRoles(assignment);
  const index = new ReferenceIndex(assignment, roles, outline);
  const entry = 'page' in run ? run.page : run.terminal;
  const secretFiles = index.secretFiles();
  // A terminal's driver is given to students. A secret file is therefore no driver, and students write their own.
  const isProgram = secretFiles.has(entry) || index.solutionFiles.includes(entry);
  const kind = 'page' in run ? 'page' : isProgram ? 'program' : 'terminal';
  const own = kind === 'terminal' ? reference.filter(({ path }) => path === entry) : [];
  const files = kind === 'page' ? pageFiles(assignment, entry, secretFiles) : own;
  const names = roles.markedNames.map((marked) => index.wanted(marked));
  const members = outline.memberNames.filter((member) => files.some(({ text }) => isQuotedIn(text, member)));
  return {
    assignment: name,
    kind,
    entry,
    files,
    support,
    compilerOptions,
    provide,
    packages,
    solutionFiles: [...new Set([...index.testedFiles, ...(kind === 'program' ? [entry] : [])])],
    names,
    resultTypes:
      kind === 'page' ? await compiler.run('readResultTypes', { ...task, wanted: names, members }) : undefined,
    limits: limitsFor(testedQuestions(assignment)),
  };
}

export function outputOf<Output>({ assignment }: Driver, compiled: CompiledDriver<Output>): Output {
  if ('output' in compiled) return compiled.output;
  const { place, message } = compiled.syntaxError;
  const file = `reference/${assignment}/${place.file}`;
  throw new InputError([{ place: { ...place, file }, message: `Syntax error in the driver: ${message}` }]);
}
