import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { builtFile } from '../files/built-file.js';
import { decodeText } from '../files/decode-text.js';
import { packSeedmark } from '../files/pack-seedmark.js';
import { fileErrorCause } from '../files/read-given-file.js';
import { withTypesPackages } from '../files/types-package.js';
import { InputError } from '../model/problem.js';

export interface AutograderZipOptions {
  /** An assignment that `validate` accepts. */
  assignment: string;
  /** The zip to write. */
  out: string;
  /** The course's folder. By default the current one. */
  course?: string;
  /** The autograder shows the hidden tests. */
  release?: boolean;
}

type ArchivedFile = [path: string, content: Uint8Array | string];

const SCRIPTS = ['setup.sh', 'run_autograder'];

/** Writes Gradescope's autograder: a course of one assignment, with this Seedmark. It holds no student's data. */
export async function writeAutograderZip(options: AutograderZipOptions): Promise<void> {
  const { assignment, out, course = '.', release = false } = options;
  const specs = filesBelow(course, `questions/${assignment}`);
  if (specs.length === 0) throw new InputError(`There is no questions/${assignment} in ${course}. Check the name.`);
  const seedmark = await packSeedmark();
  const dependencies = { ...(await packagesOf(course, specs)), seedmark: `file:${seedmark.fileName}` };
  const content = await zipOf([
    // A checkout on Windows may have given the scripts CRLF, which bash cannot run.
    ...SCRIPTS.map((name): ArchivedFile => [
      name,
      readFileSync(builtFile(`assets/publish/${name}`), 'utf8').replaceAll('\r', ''),
    ]),
    ['package.json', `${JSON.stringify({ private: true, config: { assignment, release }, dependencies }, null, 2)}\n`],
    [seedmark.fileName, seedmark.bytes],
    ...specs,
    ...filesBelow(course, `reference/${assignment}`),
  ]);
  try {
    await mkdir(dirname(out), { recursive: true });
    await writeFile(out, content);
  } catch (error) {
    throw new InputError(`The zip cannot be written to ${out}: ${fileErrorCause(error)}. Give --out another path.`);
  }
}

/** Links are followed, as marking follows them. */
function filesBelow(course: string, path: string): [path: string, content: Buffer][] {
  const stats = statSync(join(course, path), { throwIfNoEntry: false });
  if (stats?.isFile()) return [[path, readFileSync(join(course, path))]];
  if (!stats?.isDirectory()) return [];
  const names = readdirSync(join(course, path)).filter((name) => !name.startsWith('.') && name !== 'node_modules');
  return names.sort().flatMap((name) => filesBelow(course, `${path}/${name}`));
}

/** Returns the assignment's packages, at the versions that the course has installed. */
async function packagesOf(course: string, specs: [string, Buffer][]): Promise<Record<string, string>> {
  const { parse } = await import('jsonc-parser');
  const [, bytes] = specs.find(([path]) => /^questions\/[^/]+\/assignment\.json$/i.test(path)) ?? [];
  const decoded = bytes && decodeText(bytes);
  const { packages = [] } = (decoded?.kind === 'text' ? (parse(decoded.text) ?? {}) : {}) as { packages?: string[] };
  const versionOf = (name: string): string => {
    const folders = createRequire(resolve(course, 'package.json')).resolve.paths(name) ?? [];
    const manifest = folders.map((folder) => join(folder, name, 'package.json')).find(existsSync);
    if (!manifest)
      throw new InputError(`The package ${name} is not installed. Run "npm install ${name}" in the course.`);
    return (JSON.parse(readFileSync(manifest, 'utf8')) as { version: string }).version;
  };
  return Object.fromEntries(withTypesPackages(packages, course).map((name) => [name, versionOf(name)]));
}

async function zipOf(entries: ArchivedFile[]): Promise<Buffer> {
  const { ZipFile } = await import('yazl');
  const zip = new ZipFile();
  for (const [path, content] of entries) {
    const mode = SCRIPTS.includes(path) ? 0o100755 : 0o100644;
    zip.addBuffer(Buffer.from(content), path, { mode, mtime: new Date(2000, 0), forceDosTimestamp: true });
  }
  zip.end();
  return buffer(zip.outputStream);
}
