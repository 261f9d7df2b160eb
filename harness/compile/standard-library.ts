// TypeScript's declarations of the standard library. The build writes them to `dist/`, and they are read on demand.
import { existsSync, readFileSync } from 'node:fs';
import { InMemoryFileSystemHost, type Project, type ts } from 'ts-morph';
import { builtFile } from '../files/built-file.js';

export const LIBRARY_FOLDER = '/standard-library';

export function isInStandardLibrary(node: ts.Node): boolean {
  return node.getSourceFile().fileName.startsWith(`${LIBRARY_FOLDER}/`);
}

/** Gives the file on the disk that a path stands for, if it is one of the library's. */
function libraryFile(path: string): string | undefined {
  const name = path.slice(LIBRARY_FOLDER.length + 1);
  if (!path.startsWith(`${LIBRARY_FOLDER}/`) || !/^lib(\.\w+)*\.d\.ts$/.test(name)) return undefined;
  return [builtFile(`compiler/standard-library/${name}`)].find(existsSync);
}

/** A file system in memory that also has the library. Nothing else on the disk can be reached through it. */
export class FileSystemWithLibrary extends InMemoryFileSystemHost {
  override fileExistsSync(path: string): boolean {
    return libraryFile(path) !== undefined || super.fileExistsSync(path);
  }

  override readFileSync(path: string): string {
    const file = libraryFile(path);
    return file === undefined ? super.readFileSync(path) : readFileSync(file, 'utf8');
  }
}

/**
 * Every check visits each of the standard library's sixty files, and merges what they declare. As one file, that is done
 * once. Joining them means parsing them again, so it pays only in a project that is kept for good.
 */
export function joinLibrary(project: Project): void {
  const program = project.getProgram().compilerObject;
  const files = program.getSourceFiles().filter((file) => program.isSourceFileDefaultLibrary(file));
  const whole = files.map(({ text }) => text.replace(/^\/\/\/ <reference lib.*/gm, '')).join('\n');
  const listed = (program.getCompilerOptions().lib ?? []).flatMap((name) =>
    files.filter(({ fileName }) => fileName.endsWith(`/${name}`)),
  );
  if (listed.length === 0) return;
  for (const { fileName } of files) project.getSourceFile(fileName)?.forget();
  // The compiler loads every library that the options list. The first holds everything, and the others are left empty.
  for (const [index, { fileName }] of listed.entries())
    project.createSourceFile(fileName, index === 0 ? whole : '', { overwrite: true });
}
