import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';

/** The package that holds the types of one that has none: `@types/a__b` for `@a/b`. */
export function typesPackageOf(name: string): string {
  return `@types/${name.replace(/^@([^/]+)\//, '$1__').replace(/\/.*/, '')}`;
}

/** The packages, and those of their `@types` packages that the course has installed. */
export function withTypesPackages(names: string[], courseDir: string): string[] {
  return [...names, ...names.map(typesPackageOf).filter((name) => installedFile(name, courseDir))];
}

/** The path of a package that the course has installed, or of a file in that package. */
export function installedFile(name: string, courseDir: string, file = ''): string | undefined {
  const folders = createRequire(resolve(courseDir, 'package.json')).resolve.paths(name) ?? [];
  return folders.map((folder) => join(folder, name, file)).find(existsSync);
}
