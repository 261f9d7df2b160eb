// Gathers what ESLint needs of the reference folder, and tries it on the reference.
import { installedPackages } from '../../files/installed-packages.js';
import { withImportedFiles } from '../../model/imports.js';
import { InputError } from '../../model/problem.js';
import { baseName } from '../../model/resolve-import.js';
import { counted } from '../../model/show.js';
import type { Assignment } from '../../model/spec.js';
import { isCodeFile, isTestFile, isToolFile, type SourceFile } from '../../model/submission.js';
import type { PrepareContext, Prepared } from '../kind.js';
import { referenceFolderOf, sortProjectFiles } from '../project-files.js';
import { inReferenceFolder } from '../results.js';
import { runEslint } from './linter.js';
import { describeMessage } from './mark.js';
import type { LintPlan, LintQuestion } from './types.js';

/** The files that ESLint and its usual plugins read by themselves. */
const READ_BY_TOOLS =
  /^(package\.json|[jt]sconfig.*\.json|\.(eslint|prettier|editorconfig|gitignore|babel|browserslist).*|(prettier|babel)\.config\..*)$/;

/** What a reference folder gets if it has no such file of its own. */
function defaultFiles({ compilerOptions }: Assignment, config: SourceFile): SourceFile[] {
  const type = /\bmodule\.exports\b/.test(config.text) ? 'commonjs' : 'module';
  const options = {
    strict: true,
    target: 'ES2022',
    module: 'preserve',
    allowJs: true,
    noEmit: true,
    ...compilerOptions,
  };
  return [
    { path: 'package.json', text: JSON.stringify({ type }) },
    { path: 'tsconfig.json', text: JSON.stringify({ compilerOptions: options }) },
  ];
}

export function filesForEslint(assignment: Assignment, config: string): SourceFile[] {
  const all = [...assignment.reference, ...(assignment.dotFiles ?? [])];
  const roots = all.map(({ path }) => path).filter((path) => READ_BY_TOOLS.test(baseName(path)));
  const wanted = new Set([...withImportedFiles([config, ...roots], all), ...assignment.support]);
  const defaults = defaultFiles(
    assignment,
    all.find(({ path }) => path === config)!,
  );
  return [...all.filter(({ path }) => wanted.has(path)), ...defaults.filter(({ path }) => !wanted.has(path))];
}

export async function prepareLint(question: LintQuestion, context: PrepareContext): Promise<Prepared<LintPlan>> {
  const { kind, id, prompt, marks, perProblem, config, place, lines } = question;
  const { assignment, compiledReference, referenceIndex, runtime } = context;
  const refusal = (message: string): InputError => new InputError([{ place: { ...place, line: lines.lint }, message }]);
  const installed = installedPackages(referenceFolderOf(assignment));
  if (!installed.versions.has('eslint'))
    throw refusal(
      'ESLint is not installed. Run "npm install --save-dev eslint" in the reference folder or in the course\'s.',
    );

  const setup = { config, files: filesForEslint(assignment, config), packages: installed.digest };
  const sorted = sortProjectFiles(assignment, referenceIndex.roles);
  const { solutionFiles } = compiledReference;
  const solution = sorted.solution.filter(
    ({ path }) => !setup.files.some((file) => file.path === path) && !isToolFile(baseName(path)),
  );
  const paths = solution
    .map(({ path }) => path)
    .filter(
      (path) =>
        isCodeFile(path) &&
        (compiledReference.projectFiles || solutionFiles.length === 0 || solutionFiles.includes(path)),
    );
  const reply = await runEslint(runtime, setup, { paths, needed: [], files: solution });
  if (reply.kind === 'failed')
    throw refusal(
      `ESLint cannot lint the reference with ${config}. Mend the configuration, or install what it needs.\n${reply.message}`,
    );
  if (reply.covered.length === 0)
    throw refusal(
      `No rule of ${config} applies to ${paths.join(', ') || 'a file of the solution'}, so every student would get the mark. Check its "files" and "ignores".`,
    );
  const unread = reply.messages.find(({ rule }) => rule === undefined);
  if (unread) {
    const message = `ESLint cannot read the reference with ${config}. TypeScript and JSX need a parser there, such as that of typescript-eslint. ${unread.message}`;
    throw new InputError([inReferenceFolder(assignment, { ...describeMessage(unread), message })]);
  }

  const [first] = reply.messages.map(describeMessage);
  const warning = first && {
    place: first.place,
    message: `The reference has ${counted(reply.messages.length, 'lint problem')}, so it would lose marks of "${id}". The first: ${first.message}`,
  };
  const uncovered = paths.filter((path) => !reply.covered.includes(path));
  const others = sorted.forTests.map(({ path }) => path).filter((path) => isCodeFile(path) && !isTestFile(path));
  return {
    planned: { kind, id, prompt, marks, perProblem, setup, covered: reply.covered, given: [...uncovered, ...others] },
    warnings: warning ? [inReferenceFolder(assignment, warning)] : [],
  };
}
