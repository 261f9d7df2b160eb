const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.json'];

export function withoutExtension(path: string): string {
  return path.replace(/\.([cm]?[jt]s|[jt]sx)$/i, '');
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** A file's name as people compare it: without its folder, its extension or its letter case. */
export function plainName(path: string): string {
  return withoutExtension(baseName(path)).toLowerCase();
}

export function isRelative(specifier: string): boolean {
  return /^\.\.?([/\\]|$)/.test(specifier);
}

/** Joins and tidies a path. Steps above the root are dropped: there is nothing up there to reach. */
export function joinPath(...parts: string[]): string {
  const kept: string[] = [];
  for (const part of parts.join('/').split(/[/\\]/)) {
    if (part === '..') kept.pop();
    else if (part !== '.' && part !== '') kept.push(part);
  }
  return kept.join('/');
}

/** The file that a path means, as TypeScript or Node would find it, in any letter case as on Windows and macOS. */
export function findFile(path: string, files: string[]): string | undefined {
  const stem = withoutExtension(path);
  const candidates = [
    path,
    ...[path, stem, joinPath(path, 'index')].flatMap((start) => EXTENSIONS.map((extension) => start + extension)),
  ];
  // Beside x.ts, an x.js is its stale build.
  if (/\.[cm]?js$/.test(path)) candidates.unshift(path.replace(/js$/, 'ts'));
  const exact = candidates.find((candidate) => files.includes(candidate));
  if (exact !== undefined) return exact;
  const byLowerCase = new Map(files.map((file) => [file.toLowerCase(), file]));
  return candidates.map((candidate) => byLowerCase.get(candidate.toLowerCase())).find((file) => file !== undefined);
}

/** The places that one entry of `compilerOptions.paths` gives for a specifier. */
export function patternTargets([pattern, places]: [string, string[]], specifier: string): string[] {
  const [before = '', after] = pattern.split('*');
  if (after === undefined) return pattern === specifier ? places : [];
  if (!specifier.startsWith(before) || !specifier.endsWith(after)) return [];
  const middle = specifier.slice(before.length, specifier.length - after.length);
  return places.map((place) => place.replace('*', () => middle));
}

/** The places that `compilerOptions.paths` and `baseUrl` give for a bare specifier. */
export function aliasTargets(specifier: string, { paths, baseUrl }: { paths?: unknown; baseUrl?: unknown }): string[] {
  const base = typeof baseUrl === 'string' ? baseUrl : '';
  const patterns = Object.entries((paths ?? {}) as Record<string, string[]>);
  const targets = patterns
    .sort(([a], [b]) => b.replace(/\*.*/, '').length - a.replace(/\*.*/, '').length)
    .flatMap((alias) => patternTargets(alias, specifier));
  return [...targets, ...(baseUrl === undefined ? [] : [specifier])].map((target) => joinPath(base, target));
}
