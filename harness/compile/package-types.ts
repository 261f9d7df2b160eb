// Reads the declaration files of installed packages, since the type checker has no file system.
import fs from 'node:fs';
import { join, relative } from 'node:path';
import { ts } from 'ts-morph';
import type { PackageTypes } from '../model/needs.js';
import { joinPath } from '../model/resolve-import.js';

/** The path of a package's file in a plan. It does not depend on where the course is on this machine. */
export function storedPath(course: string, file: string): string {
  const path = relative(course, file).replaceAll('\\', '/');
  return `node_modules/${path.replace(/^.*?node_modules\//, '')}`;
}

const DISK: ts.ModuleResolutionHost = {
  fileExists: (path) => fs.existsSync(path) && fs.statSync(path).isFile(),
  directoryExists: (path) => fs.existsSync(path) && fs.statSync(path).isDirectory(),
  readFile: (path) => fs.readFileSync(path, 'utf8'),
  realpath: (path) => fs.realpathSync(path),
};

/** The declaration files that the compiler finds for the specifiers, in the packages themselves or under `@types`. */
export function readPackageTypes({
  folder: course,
  specifiers,
}: {
  folder: string;
  specifiers: string[];
}): PackageTypes {
  const options = { module: ts.ModuleKind.Preserve, moduleResolution: ts.ModuleResolutionKind.Bundler };
  const cache = ts.createModuleResolutionCache(course, (name) => name, options);
  const found = new Set<string>();
  const stored = (file: string): string => joinPath(storedPath(course, file));
  const link = (from: string, wanted: string[]): [string, string][] =>
    wanted.flatMap<[string, string]>((specifier) => {
      const file = ts.resolveModuleName(specifier, from, options, DISK, cache).resolvedModule?.resolvedFileName;
      // Seedmark has its own types for Node, since the sandbox offers only a part of Node.
      if (file === undefined || !/\.[cm]?ts$/.test(file) || file.includes('/@types/node/')) return [];
      found.add(file);
      return [[specifier, stored(file)]];
    });
  const entries = link(join(course, 'index.ts'), specifiers);
  const files: PackageTypes['files'] = [];
  for (const file of found) {
    const text = fs.readFileSync(file, 'utf8');
    const { importedFiles, referencedFiles, typeReferenceDirectives } = ts.preProcessFile(text);
    const imported = [...importedFiles, ...typeReferenceDirectives].map(({ fileName }) => fileName);
    const referenced = referencedFiles.map(({ fileName }) => `./${fileName}`);
    files.push({ path: stored(file), text, imports: link(file, [...imported, ...referenced]) });
  }
  return { entries, files };
}
