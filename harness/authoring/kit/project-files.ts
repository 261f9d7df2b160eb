// What makes a kit an npm project.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Assignment } from '../../model/spec.js';
import { isTestFile, type SourceFile } from '../../model/submission.js';
import { withTypesPackages } from '../../files/types-package.js';
import { toKebabCase } from '../names.js';
import { asset, editorConfig, type Tools, TOOLS, toolsFor } from '../tools.js';
import { type Files, jsonText } from '../write-files.js';

/** The version that marking uses, so that a student's editor and runs agree with it. */
function installedVersion(courseDir: string, name: string): string {
  const manifest = join(courseDir, 'node_modules', name, 'package.json');
  return existsSync(manifest)
    ? ((JSON.parse(readFileSync(manifest, 'utf8')) as { version?: string }).version ?? '*')
    : '*';
}

function manifestOf({ name, packages, courseDir }: Assignment, code: SourceFile[], { devDependencies }: Tools): string {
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
      test: 'seedmark precheck .',
      // PowerShell would drop the `--` of `npm test -- --watch`.
      watch: 'seedmark precheck . --watch',
      start: `seedmark run ${/^[\w.-]+$/.test(name) ? name : JSON.stringify(name)}`,
    },
    ...(packages.length > 0 && { dependencies }),
    devDependencies,
  });
}

/** `code` is all that the kit holds outside its tools. */
export async function projectFiles(assignment: Assignment, code: SourceFile[]): Promise<Files> {
  const hasSuites = code.some(({ path }) => isTestFile(path));
  const tools = await toolsFor('kit', assignment.provide);
  return {
    'package.json': manifestOf(assignment, code, tools),
    'tsconfig.json': editorConfig('**/*', assignment.compilerOptions),
    '.gitignore': 'node_modules/\n',
    '.github/workflows/precheck.yml': asset('publish/kit-workflow.yml'),
    [`${TOOLS}/globals.mjs`]: asset('authoring/globals.mjs'),
    ...(hasSuites && { [`${TOOLS}/types/test-runner.d.ts`]: asset('authoring/test-runner.d.ts') }),
    ...tools.files,
  };
}
