import { join } from 'node:path';

/**
 * The path of a file in `dist/`. This module lies two folders deep both as source and when built.
 * `fileURLToPath` must not be used here: on Windows it makes a second context, which no startup snapshot can hold.
 */
export function builtFile(path: string): string {
  return join(import.meta.dirname, '../../dist', path);
}
