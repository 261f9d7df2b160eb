import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { builtFile } from '../files/built-file.js';
import { decodeText } from '../files/decode-text.js';
import { packSeedmark } from '../files/pack-seedmark.js';
import { writeGivenFile } from '../files/write-given-file.js';
import { installedFile, withTypesPackages } from '../files/types-package.js';
import { zipOf, type ArchivedFile } from '../files/write-zip.js';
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

const SCRIPTS = ['setup.sh', 'run_autograder', 'install-node.sh'];
const FOR_ESLINT = /^\.(eslint|prettier|editorconfig|gitignore|babel|browserslist)/;

/** `toolPackages` gives what the assignment's questions need installed, besides its own `packages`. */
export async function writeZip(
  options: AutograderZipOptions,
  toolPackages: () => Promise<Record<string, string>>,
): Promise<void> {
  const { assignment, out, course = '.', release = false } = options;
  const specs = filesBelow(course, `questions/${assignment}`);
  if (specs.length === 0) throw new InputError(`There is no questions/${assignment} in ${course}. Check the name.`);
  const { packages = [], runner = 'built-in' } = await settingsIn(specs);
  if (runner !== 'built-in') {
    throw new InputError(
      `${assignment} uses a real test runner, and Gradescope's containers have no bubblewrap, so students' code could read the reference there. Download the submissions, and mark them with "seedmark grade".`,
    );
  }
  const seedmark = await packSeedmark('autograder');
  const dependencies = {
    ...(await toolPackages()),
    ...withVersions(packages, course),
    seedmark: `file:${seedmark.fileName}`,
  };
  // A checkout on Windows may have given the scripts CRLF, which bash cannot run.
  const script = (name: string): string =>
    readFileSync(builtFile(`assets/publish/${name}`), 'utf8').replaceAll('\r', '');
  const files: ArchivedFile[] = [
    ...SCRIPTS.map((name): ArchivedFile => [name, script(name)]),
    ['package.json', `${JSON.stringify({ private: true, config: { assignment, release }, dependencies }, null, 2)}\n`],
    [seedmark.fileName, seedmark.bytes],
    ...specs,
    ...filesBelow(course, `reference/${assignment}`),
  ];
  const content = await zipOf(files, (path) => (SCRIPTS.includes(path) ? 0o100755 : 0o100644));
  writeGivenFile(out, content);
}

/** Links are followed, as marking follows them. */
function filesBelow(course: string, path: string): [path: string, content: Buffer][] {
  const stats = statSync(join(course, path), { throwIfNoEntry: false });
  if (stats?.isFile()) return [[path, readFileSync(join(course, path))]];
  if (!stats?.isDirectory()) return [];
  const names = readdirSync(join(course, path)).filter(
    (name) => (!name.startsWith('.') || FOR_ESLINT.test(name)) && name !== 'node_modules',
  );
  return names.sort().flatMap((name) => filesBelow(course, `${path}/${name}`));
}

async function settingsIn(specs: [string, Buffer][]): Promise<{ packages?: string[]; runner?: string }> {
  const { parse } = await import('jsonc-parser');
  const [, bytes] = specs.find(([path]) => /^questions\/[^/]+\/assignment\.json$/i.test(path)) ?? [];
  const decoded = bytes && decodeText(bytes);
  return decoded?.kind === 'text' ? ((parse(decoded.text) ?? {}) as object) : {};
}

/** Returns the packages at the versions that the course has installed. */
function withVersions(packages: string[], course: string): Record<string, string> {
  const versionOf = (name: string): string => {
    const manifest = installedFile(name, course, 'package.json');
    if (!manifest)
      throw new InputError(`The package ${name} is not installed. Run "npm install ${name}" in the course.`);
    return (JSON.parse(readFileSync(manifest, 'utf8')) as { version: string }).version;
  };
  return Object.fromEntries(withTypesPackages(packages, course).map((name) => [name, versionOf(name)]));
}
