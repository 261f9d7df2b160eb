// Opens what `new --from` names as a project: its files, its suites, and what those import from outside it.
import { relative } from 'node:path';
import { isFolder } from '../../course/read-folder.js';
import { joinWords } from '../../course/wording.js';
import { InputError } from '../../model/problem.js';
import type { SourceFile } from '../../model/submission.js';
import type { ProjectOptions } from './draft.js';
import { findSuites, looksLikeSuite } from './find-suites.js';
import { gather, type Gathered } from './gather.js';
import { isSetUpFile, type Project, readProject, slashed, textsOf } from './read-project.js';
import { unskip } from './unskip.js';

interface Opened {
  /** Absent if there are no suites. */
  project?: Project;
  suites: string[];
  notices: string[];
}

function withFiles(project: Project, files: SourceFile[]): Project {
  const contents = new Map([...project.contents, ...files.map(({ path, text }) => [path, Buffer.from(text)] as const)]);
  return { ...project, contents, texts: textsOf(contents) };
}

/** If the suites import files from outside the folder, paths start from the folder that holds those too. */
function withOuterImports(project: Project, suites: string[]): Project {
  let gathered: Gathered;
  try {
    gathered = gather(project.folder, suites);
  } catch (error) {
    // An import that cannot be followed is dealt with when the runner is chosen.
    if (error instanceof InputError) return project;
    throw error;
  }
  const { root, files } = gathered;
  if (root === project.folder) return project;
  const prefix = `${slashed(relative(root, project.folder))}/`;
  const contents = new Map(
    [...project.contents].map(([path, bytes]) => [isSetUpFile(path) ? path : prefix + path, bytes]),
  );
  return withFiles(
    { ...project, folder: root, prefix, contents },
    files.filter(({ path }) => !contents.has(path)),
  );
}

async function openFolder(from: string, starter?: string): Promise<Opened> {
  const named = readProject(from, starter);
  const { suites, notices } = await findSuites(named);
  if (suites.length === 0) return { suites, notices };
  const project = withOuterImports(named, suites);
  return { project, suites: suites.map((path) => project.prefix + path), notices };
}

/** The project of one suite is the folder that holds all that it imports. */
function openSuite(from: string, starter?: string): Opened {
  const { root, files, entries } = gather(from);
  const isSuite = files.some((file) => entries.includes(file.path) && looksLikeSuite(file));
  return isSuite ? { project: readProject(root, starter), suites: entries, notices: [] } : { suites: [], notices: [] };
}

export async function openProject(from: string, options: ProjectOptions): Promise<Opened> {
  const opened = isFolder(from) ? await openFolder(from, options.starter) : openSuite(from, options.starter);
  const { project, suites, notices } = opened;
  const skipping = (project?.texts ?? []).filter(
    (file) => suites.includes(file.path) && unskip(file).text !== file.text,
  );
  if (!project || skipping.length === 0) return opened;
  if (options.unskip) return { ...opened, project: withFiles(project, skipping.map(unskip)) };
  const names = joinWords(
    skipping.map(({ path }) => path),
    'and',
  );
  const notice = `Some tests of ${names} are skipped. To switch them on, make the assignment again with --unskip.`;
  return { ...opened, notices: [...notices, notice] };
}
