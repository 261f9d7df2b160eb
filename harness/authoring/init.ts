import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { builtFile } from '../files/built-file.js';
import { InputError } from '../model/problem.js';
import { toKebabCase } from './names.js';
import { type JsonObject, newSettings, specText } from './spec-text.js';
import { asset, editorConfig, EXAMPLE_COURSE, TOOLS, toolsFor } from './tools.js';
import { type Files, jsonText, refuseTaken, writeFiles } from './write-files.js';

export interface InitOptions {
  /** The new course's folder. It may exist, and hold other files. */
  dir: string;
}

const EXAMPLE_SETTINGS = 'questions/warm-up/assignment.json';

/** The paths of the files below a folder, sorted. */
function filesBelow(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll('\\', '/'))
    .sort();
}

function editorSettings(): string {
  const schemas = [
    { fileMatch: ['/questions/*/assignment.json'], url: `./${TOOLS}/assignment.schema.json` },
    { fileMatch: ['/questions/*/*.json', '!/questions/*/assignment.json'], url: `./${TOOLS}/question.schema.json` },
  ];
  return jsonText({ 'json.schemas': schemas });
}

/** Starts a course that holds one small assignment with sample submissions. It overwrites nothing. */
export async function init({ dir }: InitOptions): Promise<void> {
  const home = builtFile(EXAMPLE_COURSE);
  if (!existsSync(home))
    throw new InputError("This Seedmark came with a students' kit, and cannot start a course. Use a full copy.");
  const example = filesBelow(home);
  const settings = JSON.parse(readFileSync(join(home, EXAMPLE_SETTINGS), 'utf8')) as JsonObject;
  const tools = await toolsFor('course', ['random']);
  const files: Files = {
    ...Object.fromEntries(example.map((path) => [path, readFileSync(join(home, path))])),
    [EXAMPLE_SETTINGS]: specText({ ...settings, ...newSettings() }),
    'package.json': jsonText({
      name: toKebabCase(basename(resolve(dir))).replace(/[^a-z\d-]/g, '') || 'course',
      private: true,
      type: 'module',
      scripts: { start: 'seedmark grade', test: 'seedmark validate' },
      devDependencies: tools.devDependencies,
    }),
    'tsconfig.json': editorConfig('reference'),
    '.gitignore': 'node_modules/\nreports/\n.seedmark/\n/site/\n',
    '.vscode/settings.json': editorSettings(),
    '.github/workflows/seedmark.yml': asset('publish/course-workflow.yml'),
    [`${TOOLS}/assignment.schema.json`]: asset('course/assignment.schema.json'),
    [`${TOOLS}/question.schema.json`]: asset('course/question.schema.json'),
    ...tools.files,
  };
  refuseTaken(dir, Object.keys(files), 'Name a new folder, or add an assignment to this one with "seedmark new".');
  writeFiles(dir, files);
}
