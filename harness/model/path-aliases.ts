import { joinPath } from './resolve-import.js';

/** The places that `compilerOptions.paths` and `baseUrl` give for a bare specifier. */
export function aliasTargets(specifier: string, { paths, baseUrl }: { paths?: unknown; baseUrl?: unknown }): string[] {
  const base = typeof baseUrl === 'string' ? baseUrl : '';
  const patterns = Object.entries((paths ?? {}) as Record<string, string[]>);
  const targets = patterns
    .sort(([a], [b]) => b.replace(/\*.*/, '').length - a.replace(/\*.*/, '').length)
    .flatMap(([pattern, places]) => {
      const [before = '', after] = pattern.split('*');
      if (after === undefined) return pattern === specifier ? places : [];
      if (!specifier.startsWith(before) || !specifier.endsWith(after)) return [];
      const middle = specifier.slice(before.length, specifier.length - after.length);
      return places.map((place) => place.replace('*', () => middle));
    });
  return [...targets, ...(baseUrl === undefined ? [] : [specifier])].map((target) => joinPath(base, target));
}
