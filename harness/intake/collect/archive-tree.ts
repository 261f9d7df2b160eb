import { LINK, sortedListing, type TreeEntry, type FolderEntry } from './entry.js';
import { isToolFolder } from '../file-kinds.js';
import { LIMITS } from '../limits.js';

export const linkEntry = (name: string): TreeEntry => ({ kind: 'blocked', name, reason: LINK });

/** Sorts the paths that an archive lists into folders. */
export class ArchiveTree {
  private readonly folders = new Map<string, ArchiveTree>();
  private readonly others: TreeEntry[] = [];

  /** A path that ends in a slash is a folder's. `makeEntry` is called only for a file that may be read. */
  add(path: string, makeEntry: (name: string) => TreeEntry): void {
    const parts = path.split('/').filter((part) => part !== '' && part !== '.');
    const escapesAt = /^(\/|[a-z]:\/)/i.test(path) ? 0 : parts.indexOf('..');
    const fileName = path.endsWith('/') ? undefined : parts.at(-1);
    const folderCount = escapesAt >= 0 ? escapesAt : parts.length - Number(fileName !== undefined);
    const folders = parts.slice(0, Math.min(folderCount, 2 * LIMITS.folderDepth));
    const toolAt = escapesAt < 0 ? folders.findIndex(isToolFolder) : -1;
    const { others } = folders
      .slice(0, toolAt + 1 || undefined)
      .reduce((tree: ArchiveTree, name) => tree.folder(name), this);
    if (escapesAt >= 0) {
      const name = escapesAt === 0 ? path : parts.slice(escapesAt).join('/');
      if (path !== '/')
        others.push({ kind: 'blocked', name, reason: 'is a path that leaves the archive', escapes: true });
    } else if (fileName !== undefined && toolAt < 0) others.push(makeEntry(fileName));
  }

  asFolder(name: string): FolderEntry {
    const list = (): TreeEntry[] =>
      sortedListing([...[...this.folders].map(([part, tree]) => tree.asFolder(part)), ...this.others]);
    return { kind: 'folder', name, list };
  }

  private folder(name: string): ArchiveTree {
    if (!this.folders.has(name)) this.folders.set(name, new ArchiveTree());
    return this.folders.get(name)!;
  }
}
