import { fileURLToPath } from 'node:url';

/** The path of a file in `dist/`. This module lies two folders deep both as source and when built. */
export function builtFile(path: string): string {
  return fileURLToPath(new URL(`../../dist/${path}`, import.meta.url));
}
