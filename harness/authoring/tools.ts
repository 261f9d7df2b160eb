// Makes the tools folder of a course or a kit. It holds Seedmark itself, and the type declarations for editors.
import { readdirSync, readFileSync } from 'node:fs';
import { builtFile } from '../files/built-file.js';
import { packSeedmark } from '../files/pack-seedmark.js';
import { seedmarkVersion } from '../files/version.js';
import type { Json } from '../model/value.js';
import { type Files, jsonText } from './write-files.js';

/** Its name starts with a dot, so that nothing in it is taken for a student's code. */
export const TOOLS = '.tools';

/** `init` copies this course. It holds a reference, so the copy of Seedmark in a kit leaves it out. */
export const EXAMPLE_COURSE = 'assets/authoring/course';

const TARBALL = `${TOOLS}/seedmark-${seedmarkVersion}.tgz`;

/** The entry of `devDependencies` that installs the packed Seedmark. */
export const PACKED_SEEDMARK = { seedmark: `file:${TARBALL}` };

export function asset(path: string): string {
  return readFileSync(builtFile(`assets/${path}`), 'utf8');
}

export async function toolFiles(holder: 'course' | 'kit', provide: string[]): Promise<Files> {
  const declarations = readdirSync(builtFile('assets/compile')).filter(
    (name) => name !== 'random.d.ts' || provide.includes('random'),
  );
  return {
    [TARBALL]: (await packSeedmark(holder === 'kit' ? `dist/${EXAMPLE_COURSE}/` : undefined)).bytes,
    ...Object.fromEntries(declarations.map((name) => [`${TOOLS}/types/${name}`, asset(`compile/${name}`)])),
  };
}

/** A tsconfig.json with which an editor sees the code as marking does. */
export function editorConfig(include: string, compilerOptions: Record<string, Json> = {}): string {
  const { compilerOptions: usual } = JSON.parse(asset('authoring/editor-tsconfig.json')) as { compilerOptions: object };
  return jsonText({ compilerOptions: { ...usual, ...compilerOptions }, include: [include, `${TOOLS}/types/*`] });
}
