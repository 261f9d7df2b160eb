import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const repository = fileURLToPath(new URL('../..', import.meta.url));

/** File contents by path. Anything but text and bytes is written as JSON. */
export type Tree = Record<string, string | Uint8Array | object>;

export function writeTree(folder: string, tree: Tree) {
  for (const [path, content] of Object.entries(tree)) {
    const file = join(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(file, isRaw ? content : JSON.stringify(content, null, 2));
  }
  return folder;
}

/** A new scratch folder that holds the tree. */
export function makeFolder(tree: Tree = {}) {
  return writeTree(mkdtempSync(join(process.env.SEEDMARK_TEST_SCRATCH ?? tmpdir(), 'folder-')), tree);
}
