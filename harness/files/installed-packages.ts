// The npm packages that Node would find from a folder.
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { shortDigestOf } from './digest.js';

export interface InstalledPackages {
  /** The real folder of each package, by its name. */
  folders: Map<string, string>;
  versions: Map<string, string>;
  /** The `.bin` folders, nearest first. */
  commandFolders: string[];
  /** A digest of the names and versions. */
  digest: string;
}

function namesIn(modules: string): string[] {
  return readdirSync(modules)
    .filter((name) => !name.startsWith('.'))
    .flatMap((name) => (name.startsWith('@') ? readdirSync(join(modules, name)).map((one) => `${name}/${one}`) : name));
}

function versionIn(folder: string): string | undefined {
  try {
    return String((JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as { version?: string }).version);
  } catch {
    // This is no package, or a link that leads nowhere.
    return undefined;
  }
}

function withParents(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...withParents(dirname(folder))];
}

export function installedPackages(from: string): InstalledPackages {
  const roots = withParents(from)
    .map((folder) => join(folder, 'node_modules'))
    .filter(existsSync);
  const [folders, versions] = [new Map<string, string>(), new Map<string, string>()];
  for (const root of roots) {
    for (const name of namesIn(root).filter((one) => !folders.has(one))) {
      const version = versionIn(join(root, name));
      if (version === undefined) continue;
      folders.set(name, realpathSync.native(join(root, name)));
      versions.set(name, version);
    }
  }
  const commandFolders = roots.map((root) => join(root, '.bin')).filter(existsSync);
  return {
    folders,
    versions,
    commandFolders: commandFolders.map((folder) => realpathSync(folder)),
    digest: shortDigestOf([...versions].sort()),
  };
}
