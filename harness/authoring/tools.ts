// Makes the tools folder of a course or a kit. It holds Seedmark itself, and the type declarations for editors.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { builtFile } from '../files/built-file.js';
import { packSeedmark } from '../files/pack-seedmark.js';
import type { Json } from '../model/value.js';
import { type Files, jsonText } from './write-files.js';

/** Its name starts with a dot, so that nothing in it is taken for a student's code. */
export const TOOLS = '.tools';

/** `init` copies this course. */
export const EXAMPLE_COURSE = 'assets/authoring/course';

export interface Tools {
  files: Files;
  /** The entry of package.json that installs the packed Seedmark. */
  devDependencies: { seedmark: string };
}

export function asset(path: string): string {
  return readFileSync(builtFile(`assets/${path}`), 'utf8');
}

export async function toolsFor(holder: 'course' | 'kit', provide: string[]): Promise<Tools> {
  const declarations = readdirSync(builtFile('assets/compile')).filter(
    (name) => name !== 'random.d.ts' || provide.includes('random'),
  );
  const { fileName, bytes } = await packSeedmark(holder);
  const files = {
    [`${TOOLS}/${fileName}`]: bytes,
    ...Object.fromEntries(declarations.map((name) => [`${TOOLS}/types/${name}`, asset(`compile/${name}`)])),
  };
  return { files, devDependencies: { seedmark: `file:${TOOLS}/${fileName}` } };
}

/** Removes the packed copies of Seedmark that earlier builds left in a folder, where `files` have just been written. */
export function removeOldTarballs(folder: string, files: Files): void {
  for (const name of readdirSync(join(folder, TOOLS))) {
    if (/^seedmark-.*\.tgz$/.test(name) && !(`${TOOLS}/${name}` in files)) rmSync(join(folder, TOOLS, name));
  }
}

/** A tsconfig.json with which an editor sees the code as marking does. */
export function editorConfig(include: string, compilerOptions: Record<string, Json> = {}): string {
  const { compilerOptions: usual } = JSON.parse(asset('authoring/editor-tsconfig.json')) as { compilerOptions: object };
  return jsonText({ compilerOptions: { ...usual, ...compilerOptions }, include: [include, `${TOOLS}/types/*`] });
}
