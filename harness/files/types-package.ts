import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';

/** The package that holds the types of one that has none: `@types/a__b` for `@a/b`. */
export function typesPackageOf(name: string): string {
  return `@types/${name.replace(/^@([^/]+)\//, '$1__').replace(/\/.*/, '')}`;
}

/** The packages, and those of their `@types` packages that the course has installed. */
export function withTypesPackages(names: string[], courseDir: string): string[] {
  const isInstalled = (name: string): boolean => {
    const folders = createRequire(resolve(courseDir, 'package.json')).resolve.paths(name) ?? [];
    return folders.some((folder) => existsSync(join(folder, name)));
  };
  return [...names, ...names.map(typesPackageOf).filter(isInstalled)];
}
