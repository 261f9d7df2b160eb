// What is installed on this machine and can change a result.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { builtFile } from '../../files/built-file.js';
import { seedmarkVersion } from '../../files/version.js';
import { digestOf, digestOfFolder } from '../../files/digest.js';

/** The packages of ours that can change a mark, and are not part of the build. */
const MARKING_PACKAGES = ['@eslint-community/regexpp'];

interface PackageDependencies {
  version?: string;
  dependencies?: object;
  optionalDependencies?: object;
  peerDependencies?: object;
}

/** The folder in which Node would find a package. */
function findPackage(name: string, from: string): string | undefined {
  const folder = join(from, 'node_modules', name);
  if (existsSync(folder)) return realpathSync(folder);
  return dirname(from) === from ? undefined : findPackage(name, dirname(from));
}

function manifestOf(folder: string | undefined): PackageDependencies {
  try {
    return folder === undefined
      ? {}
      : (JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as PackageDependencies);
  } catch {
    // Preparing the plan reports a broken package.
    return {};
  }
}

/** A digest of the contents of some packages, and of all that they depend on. */
export function digestOfPackages(names: string[], courseDir: string): string {
  const folders = new Set<string>();
  const visit = (name: string, from: string): void => {
    const folder = findPackage(name, from);
    if (folder === undefined || folders.has(folder)) return;
    folders.add(folder);
    const { dependencies, optionalDependencies, peerDependencies } = manifestOf(folder);
    for (const next of Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies }))
      visit(next, folder);
  };
  for (const name of names) visit(/^(@[^/]+\/)?[^/]*/.exec(name)![0], realpathSync(courseDir));
  return digestOf([...folders].map(digestOfFolder));
}

let version: string | undefined;

/** Names this Seedmark and Node. Two builds of one version number differ, since their code may. */
export function markingVersion(): string {
  if (version === undefined) {
    const code = ['lib', 'sandbox', 'runner', 'assets'].map(builtFile).filter(existsSync).map(digestOfFolder);
    const packages = MARKING_PACKAGES.map((name) => manifestOf(findPackage(name, builtFile('..'))).version);
    version = `Seedmark ${seedmarkVersion} (build ${digestOf(code, packages).slice(0, 12)}) on Node ${process.versions.node}`;
  }
  return version;
}
