import type { CompileSettings } from '../model/needs.js';
import { aliasTargets, baseName, findFile, isRelative, joinPath, withoutExtension } from '../model/resolve-import.js';

/** The path of the module that a file's import means, if it is one of the files or a package's. */
export type Resolver = (from: string, specifier: string) => string | undefined;

/** Platforms flatten folders and students add their own, so a path that leads nowhere is matched by its file name. */
function findByName(path: string, files: string[], from: string): string | undefined {
  const name = (file: string): string => withoutExtension(baseName(file)).toLowerCase();
  const tails = path.split('/').map((_, index, parts) => parts.slice(index).join('/'));
  const others = files.filter((file) => file !== from);
  const byTail = tails.map((tail) => findFile(tail, others)).find((file) => file !== undefined);
  const sameName = others.filter((file) => name(file) === name(path));
  return byTail ?? (sameName.length === 1 ? sameName[0] : undefined);
}

export function createResolver(files: string[], settings: CompileSettings): Resolver {
  const packageEntries = new Map(settings.packageEntries);
  return (from, specifier) => {
    const targets = isRelative(specifier)
      ? [joinPath(from, '..', specifier)]
      : aliasTargets(specifier, settings.compilerOptions);
    const found = targets.map((target) => findFile(target, files)).find((file) => file !== undefined);
    if (found !== undefined) return found;
    if (isRelative(specifier)) return findByName(targets[0] ?? '', files, from);
    // No package has such a name, so it must be an alias from a tsconfig.json that was not handed in.
    const isAlias = /^([@~]\/|#)/.test(specifier);
    return isAlias ? findByName(joinPath(specifier.slice(1)), files, from) : packageEntries.get(specifier);
  };
}
