// Sorts the files of a reference folder that is a project into those that students write and those of the instructor.
import { join } from 'node:path';
import { baseName, withoutExtension } from '../model/resolve-import.js';
import type { Assignment } from '../model/spec.js';
import { isCodeFile, isPageFile, isTestFile, isToolFile, type SourceFile } from '../model/submission.js';
import type { ReferenceRoles } from '../compile/reference-index.js';

const IN_TEST_FOLDER = /(^|\/)(tests?|specs?|fixtures?|e2e|__\w+__)\//i;
const NAMED_FOR_TESTS =
  /^(tests?|specs?)[-_.]?(setup|helpers?|utils?|data|cases?)\b|^setup[-_.]?(tests?|jest|vitest)\b/i;
const IMPORTS_TEST_PACKAGE =
  /\b(from|import|require\()\s*['"](vitest|@jest\/globals|node:test|mocha|chai|sinon|supertest|@testing-library\/[^'"]+)['"]/;

/** These may hold the solution, and no test needs them. */
const NOT_NEEDED =
  /^(dist|build|out|coverage)\/|\.map$|(^|\/)(readme|solutions?)[^/]*\.md$|lock\.(json|yaml)$|\.lockb?$/i;

export function referenceFolderOf({ courseDir, name }: Assignment): string {
  return join(courseDir, 'reference', name);
}

/** Whether a runner might run or use a file just because of its name. */
export function isForTestsOnly(path: string): boolean {
  return isTestFile(path) || /^(tests?|specs?)\/|(^|\/)__\w+__\/|\.snap(shot)?$/.test(path);
}

export interface ProjectFiles {
  /** What students write. */
  solution: SourceFile[];
  /** The settings of the project's tools, and the set-up files that those name. */
  configuration: SourceFile[];
  support: SourceFile[];
  /** The suites, with their helpers, mocks and snapshots, and any data that is not support. */
  forTests: SourceFile[];
}

/** Whether a configuration names a file by its path, as it does for a set-up file. */
function isNamedIn(settings: SourceFile[], path: string): boolean {
  const stem = withoutExtension(path).replace(/[^\w/]/g, '\\$&');
  const naming = new RegExp(
    `(setup\\w*|teardown|transform|environment|serializers|require|import|file|\\s-r)\\b[^\\]\\n]{0,200}?(\\[[^\\]]*?)?(?<![\\w-])${stem}(\\.\\w+)?['"\\s]`,
    'i',
  );
  return settings.some(({ text }) => naming.test(text));
}

export function sortProjectFiles(
  assignment: Pick<Assignment, 'reference' | 'dotFiles' | 'binaryFiles' | 'support' | 'starter'>,
  { projectSuites, bugFiles }: Pick<ReferenceRoles, 'projectSuites' | 'bugFiles'>,
): ProjectFiles {
  const { reference, dotFiles = [], binaryFiles = [], support, starter = [] } = assignment;
  const exact = binaryFiles.map(({ path, base64 }): SourceFile => ({ path, text: '', base64 }));
  const all = [...new Map([...reference, ...dotFiles, ...exact].map((file) => [file.path, file])).values()];
  const settings = all.filter(({ path }) => isToolFile(baseName(path)) && !path.includes('lock'));
  const starterTexts = new Map(starter.map(({ path, text }) => [path, text]));
  const referenceTexts = new Map(reference.map(({ path, text }) => [path, text]));

  function roleOf(file: SourceFile): keyof ProjectFiles | undefined {
    const { path, text } = file;
    if (support.includes(path)) return 'support';
    if (projectSuites.includes(path)) return 'forTests';
    if (bugFiles.includes(path) || NOT_NEEDED.test(path)) return undefined;
    if (settings.includes(file)) return 'configuration';
    if (isTestFile(path) || /\.snap(shot)?$/.test(path)) return 'forTests';
    // A file that the starter holds in another version is one that students finish, whatever its name.
    if (starterTexts.has(path) && referenceTexts.has(path) && starterTexts.get(path) !== referenceTexts.get(path))
      return 'solution';
    if (!isCodeFile(path)) return isPageFile(path) && !IN_TEST_FOLDER.test(path) ? 'solution' : 'forTests';
    if (/^setup[-_.]?tests?\./i.test(baseName(path)) || isNamedIn(settings, path)) return 'configuration';
    const isForTests = IN_TEST_FOLDER.test(path) || NAMED_FOR_TESTS.test(baseName(path));
    return isForTests || IMPORTS_TEST_PACKAGE.test(text) ? 'forTests' : 'solution';
  }

  const sorted: ProjectFiles = { solution: [], configuration: [], support: [], forTests: [] };
  for (const file of all) {
    const role = roleOf(file);
    if (role) sorted[role].push(file);
  }
  return sorted;
}
