// What makes a kit an npm project.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { decodeBytes } from '../../files/decode-text.js';
import { installedPackages } from '../../files/installed-packages.js';
import { referenceFolderOf } from '../../kinds/project-files.js';
import { kindsOf, toolPackages } from '../../kinds/index.js';
import type { Assignment } from '../../model/spec.js';
import { isTestFile, type SourceFile } from '../../model/submission.js';
import { withTypesPackages } from '../../files/types-package.js';
import { toKebabCase } from '../names.js';
import { asset, editorConfig, type Tools, TOOLS, toolsFor } from '../tools.js';
import { type Files, jsonText } from '../write-files.js';

/** `watch` is a script of its own, since PowerShell would drop the `--` of `npm test -- --watch`. */
const PRECHECK_SCRIPTS = { test: 'seedmark precheck .', watch: 'seedmark precheck . --watch' };

type Manifest = Partial<Record<'scripts' | 'dependencies' | 'devDependencies', Record<string, string>>>;

const readManifest = (text = ''): Manifest => (parse(text) ?? {}) as Manifest;

/** The version that marking uses, so that a student's editor and runs agree with it. */
function installedVersion(courseDir: string, name: string): string {
  const manifest = join(courseDir, 'node_modules', name, 'package.json');
  return existsSync(manifest)
    ? ((JSON.parse(readFileSync(manifest, 'utf8')) as { version?: string }).version ?? '*')
    : '*';
}

function devDependenciesOf(assignment: Assignment, { devDependencies }: Tools): Record<string, string> {
  return Object.assign(
    toolPackages(assignment),
    devDependencies,
    ...kindsOf(assignment).map((kind) => kind.kitPackages),
  );
}

function manifestOf(assignment: Assignment, code: SourceFile[], tools: Tools): string {
  const { name, packages, courseDir } = assignment;
  const isCommonJs = code.some(
    ({ path, text }) => path.endsWith('.js') && /\bmodule\.exports\b|^exports\./m.test(text),
  );
  const dependencies = Object.fromEntries(
    withTypesPackages(packages, courseDir).map((one) => [one, installedVersion(courseDir, one)]),
  );
  return jsonText({
    name: toKebabCase(name).replace(/[^a-z\d-]/g, '') || 'assignment',
    private: true,
    type: isCommonJs ? 'commonjs' : 'module',
    scripts: {
      ...PRECHECK_SCRIPTS,
      start: `seedmark run ${/^[\w.-]+$/.test(name) ? name : JSON.stringify(name)}`,
    },
    ...(packages.length > 0 && { dependencies }),
    devDependencies: devDependenciesOf(assignment, tools),
  });
}

/**
 * With a real runner, a kit keeps the project's own package.json. Its packages, with the course's, are fixed at the
 * versions that marking uses, and its own test script becomes `test:runner`.
 */
function runnerManifestOf(assignment: Assignment, code: SourceFile[], tools: Tools): string {
  const { versions } = installedPackages(referenceFolderOf(assignment));
  const ofCourse = join(assignment.courseDir, 'package.json');
  const course = readManifest(existsSync(ofCourse) ? decodeBytes(readFileSync(ofCourse)) : undefined);
  const own = readManifest(code.find(({ path }) => path === 'package.json')?.text);
  const listed = Object.keys({ ...own.dependencies, ...own.devDependencies });
  const ofCourseToo =
    listed.length > 0 && existsSync(join(referenceFolderOf(assignment), 'node_modules'))
      ? []
      : Object.keys({ ...course.dependencies, ...course.devDependencies });
  const names = [...listed, ...ofCourseToo, ...assignment.packages, assignment.runner ?? ''];
  const installed = names.filter((name) => versions.has(name) && !['seedmark', 'node'].includes(name)).sort();
  const { test, ...scripts } = own.scripts ?? {};
  return jsonText({
    ...own,
    private: true,
    scripts: { ...scripts, 'test:runner': test, ...PRECHECK_SCRIPTS },
    dependencies: Object.fromEntries(installed.map((name) => [name, versions.get(name)])),
    devDependencies: devDependenciesOf(assignment, tools),
  });
}

/** `code` is all that the kit holds outside its tools. */
export async function projectFiles(assignment: Assignment, code: SourceFile[]): Promise<Files> {
  const hasSuites = code.some(({ path }) => isTestFile(path));
  const assertsTypes = code.some(({ text }) => /\b(expectTypeOf|assertType)\b/.test(text));
  const tools = await toolsFor('kit', assignment.provide);
  const common = {
    '.gitignore': 'node_modules/\n',
    '.github/workflows/precheck.yml': asset('publish/kit-workflow.yml'),
    ...tools.files,
  };
  if (assignment.runner) return { 'package.json': runnerManifestOf(assignment, code, tools), ...common };
  return {
    'package.json': manifestOf(assignment, code, tools),
    'tsconfig.json': editorConfig('**/*', assignment.compilerOptions),
    [`${TOOLS}/globals.mjs`]: asset('authoring/globals.mjs'),
    ...(hasSuites && {
      [`${TOOLS}/types/test-runner.d.ts`]: asset(`authoring/${assertsTypes ? 'typed-' : ''}test-runner.d.ts`),
    }),
    ...common,
  };
}
