// Settles which of a project's files students are given, and which they write.
import { posix } from 'node:path';
import { createResolver } from '../../compile/resolver.js';
import { isFolder } from '../../course/read-folder.js';
import { didYouMean, joinWords } from '../../course/wording.js';
import { isForTestsOnly } from '../../kinds/project-files.js';
import { possibleImports } from '../../model/imports.js';
import { InputError } from '../../model/problem.js';
import { baseName } from '../../model/resolve-import.js';
import { isCodeFile, isPageFile, isToolFile, type SourceFile } from '../../model/submission.js';
import type { ProjectOptions, ReferenceCopy } from './draft.js';
import { filesBelow, isSetUpFile, readFiles, refuse, textsOf } from './read-project.js';
import { unskip } from './unskip.js';

interface FileRoles {
  /** The given files, or their folders. */
  support: string[];
  /** The starter's versions of the files that students write. */
  starter: Map<string, Buffer>;
  /** The suites that test a file that students write. */
  suites: string[];
  /** The suites that students already have in the starter. */
  examples: string[];
  summary: string;
  notices: string[];
}

/** Gives all that a file uses, and the file itself. */
type Usage = (path: string) => string[];

const MOST_FILES_NAMED = 3;

const isWork = (path: string): boolean => isCodeFile(path) || isPageFile(path);

/** A file uses what it imports, and what it names, as a test does to read or start a file. */
function usageOf({ texts, contents, compileSettings }: ReferenceCopy): Usage {
  const paths = [...contents.keys()];
  const resolve = createResolver(paths, compileSettings);
  const usedDirectly = (file: SourceFile): string[] => {
    const specifiers = possibleImports(file);
    const named = new Set(file.text.match(/(?<=[\s/'"`])[^\s/'"`]+(?=['"`])/g));
    for (const specifier of specifiers) named.delete(baseName(specifier));
    const relativePaths = file.text.match(/(?<=['"`])\.\.?\/[^\s'"`]+/g) ?? [];
    const imported = [...specifiers, ...relativePaths].flatMap((specifier) => resolve(file.path, specifier) ?? []);
    return [...imported, ...paths.filter((path) => named.has(baseName(path)))];
  };
  const direct = new Map(texts.filter(({ path }) => isWork(path)).map((file) => [file.path, usedDirectly(file)]));
  return (start) => {
    const used = new Set([start]);
    for (const path of used) for (const other of direct.get(path) ?? []) used.add(other);
    return [...used];
  };
}

function readStarter(folder: string, prefix: string): Map<string, Buffer> {
  if (!isFolder(folder)) refuse(folder, 'There is no such folder. Give --starter the folder that students start from.');
  return new Map([...readFiles(folder, filesBelow(folder))].map(([path, bytes]) => [prefix + path, bytes]));
}

/** The files that the starter has as they are. Line ends, encodings, blank ends and skipping a test do not count. */
function unchangedFiles(starter: Map<string, Buffer>, { contents, texts, suites }: ReferenceCopy): string[] {
  const plain = (files: SourceFile[]): Map<string, string> =>
    new Map(files.map((file) => [file.path, (suites.includes(file.path) ? unskip(file) : file).text.trim()]));
  const [started, finished] = [plain(textsOf(starter)), plain(texts)];
  return [...contents].flatMap(([path, bytes]) =>
    (finished.has(path) ? finished.get(path) === started.get(path) : starter.get(path)?.equals(bytes)) ? path : [],
  );
}

function namedFiles(names: string[], prefix: string, paths: string[]): string[] {
  return names.flatMap((name) => {
    const wanted = posix.join(prefix, name.replaceAll('\\', '/'), '/');
    const found = paths.filter((path) => `${path}/`.startsWith(wanted));
    if (found.length > 0) return found;
    const advice = didYouMean(name, paths) ?? "Give a path from the project's folder.";
    throw new InputError(`--given names "${name}", which holds no code or data that the suites use. ${advice}`);
  });
}

/** Names a folder in place of its files, where it has many and all are listed. */
function byFolder(listed: string[], all: string[]): string[] {
  const widest = (path: string): string => {
    const folder = posix.dirname(path);
    const inside = all.filter((other) => other.startsWith(`${folder}/`));
    const isWhole = inside.length > MOST_FILES_NAMED && inside.every((other) => listed.includes(other));
    return isWhole ? widest(folder) : path;
  };
  return [...new Set(listed.map(widest))].map((path) => (all.includes(path) ? path : `${path}/`));
}

/** What the starter shows to be given, and what the instructor should know of it. */
function compareWithStarter(
  folder: string,
  starter: Map<string, Buffer>,
  { unchanged, tested, data, usedBy }: { unchanged: string[]; tested: string[]; data: string[]; usedBy: Usage },
): { given: string[]; notices: string[] } {
  if (tested.length > 0 && !tested.some((path) => starter.has(path)))
    refuse(
      folder,
      `This has none of the files that the suites test, such as ${tested[0]}. Lay it out as the project is.`,
    );
  const changed = tested.filter((path) => !unchanged.includes(path));
  // Another right answer may need to change a file that imports the students' work, though this one did not.
  const importsWork = (path: string): boolean =>
    isCodeFile(path) && usedBy(path).some((used) => changed.includes(used));
  return {
    given: unchanged.filter((path) => !importsWork(path)),
    notices: data
      .filter((path) => starter.has(path) && !unchanged.includes(path))
      .map(
        (path) =>
          `${path} is different in the starter, and the tests will use the project's. If students write it, add the starter's to the new starter folder.`,
      ),
  };
}

async function ask(tested: string[], { askGiven }: ProjectOptions): Promise<{ given: string[]; notices: string[] }> {
  if (tested.length < 2) return { given: [], notices: [] };
  if (askGiven) return { given: await askGiven(tested), notices: [] };
  const advice = 'If they are given some, make the assignment again with --starter or --given.';
  return { given: [], notices: [`Students must write every file that the suites test. ${advice}`] };
}

/** `prefix` leads from the paths of the copy to those of the starter and of `--given`. */
export async function settleRoles(copy: ReferenceCopy, prefix: string, options: ProjectOptions): Promise<FileRoles> {
  const all = [...copy.contents.keys()];
  const usedBy = usageOf(copy);
  const used = new Set(copy.suites.flatMap(usedBy));
  const tested = copy.solution.filter((path) => used.has(path));
  // Data may hold the answers to hidden tests, so it is given only where the instructor shows that it is.
  const data = all.filter((path) => !isWork(path) && !isToolFile(baseName(path)) && !isForTestsOnly(path));
  const givable = [...copy.solution, ...data];

  const named = namedFiles(options.given ?? [], prefix, givable);
  const starter = options.starter === undefined ? new Map<string, Buffer>() : readStarter(options.starter, prefix);
  const unchanged = unchangedFiles(starter, copy);
  const { given: found, notices } =
    options.starter === undefined
      ? await ask(options.given ? [] : tested, options)
      : compareWithStarter(options.starter, starter, {
          unchanged,
          tested,
          data: data.filter((path) => used.has(path)),
          usedBy,
        });
  // Code that only the runner's settings use, such as a plug-in, must be there whatever a student hands in.
  const ofSettings = all
    .filter(isSetUpFile)
    .flatMap(usedBy)
    .filter((path) => isCodeFile(path) && !used.has(path));
  const given = givable.filter((path) => [named, found, ofSettings].some((paths) => paths.includes(path)));
  const written = tested.filter((path) => !given.includes(path));
  if (written.length === 0 && tested.length > 0)
    throw new InputError(
      'Every file that the suites test is given, so students would write nothing. --from must hold the solution, and --starter the unfinished files.',
    );

  const uses = (suite: string, paths: string[]): boolean => usedBy(suite).some((path) => paths.includes(path));
  const ofGivenCode = copy.suites.filter((suite) => uses(suite, tested) && !uses(suite, written));
  const isStarted = (path: string): boolean =>
    all.includes(path)
      ? copy.solution.includes(path) && !given.includes(path)
      : !copy.runner && isWork(path) && !isToolFile(baseName(path)) && !isForTestsOnly(path);
  const support = byFolder(given, all);
  const gift = support.length > 0 ? ` They are given ${joinWords(support, 'and')}.` : '';
  return {
    support,
    starter: new Map([...starter].filter(([path]) => isStarted(path))),
    suites: copy.suites.filter((suite) => !ofGivenCode.includes(suite)),
    examples: unchanged.filter((path) => copy.suites.includes(path)),
    summary: `Students write ${joinWords(byFolder(written, all), 'and') || 'the code'}.${gift}`,
    notices: [...notices, ...ofGivenCode.map((suite) => `${suite} tests only given files, so it has no question.`)],
  };
}
