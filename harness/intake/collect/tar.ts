// A tar has no list of its entries, so it is read through once, and the files that may be needed are held in memory.
import { createGunzip } from 'node:zlib';
import type { ReadEntry } from 'tar';
import { inMegabytes } from '../../model/show.js';
import { LIMITS } from '../limits.js';
import { ArchiveTree, linkEntry } from './archive-tree.js';
import type { FolderEntry, TreeEntry } from './entry.js';

/** What the tars of one submission have used of their limits. */
export interface TarBytes {
  unpacked: number;
  held: number;
}

const DAMAGED = 'it is damaged, cut short or not a tar archive';

const isGzip = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

function fileEntry(entry: ReadEntry, name: string, spent: TarBytes): TreeEntry {
  const { type, size } = entry;
  if (type === 'Link' || type === 'SymbolicLink') return linkEntry(name);
  if (!/^(Old|Contiguous)?File$/.test(type))
    return { kind: 'blocked', name, reason: 'is a pipe or device, not a file' };
  if (spent.held + size > LIMITS.zipBytes) {
    const cause = `the files of a submission's tar archives may take ${inMegabytes(LIMITS.zipBytes)} at most`;
    return { kind: 'file', name, size, read: () => Promise.reject(new Error(cause)) };
  }
  spent.held += size;
  const chunks: Buffer[] = [];
  entry.on('data', (chunk) => chunks.push(chunk));
  return { kind: 'file', name, size, read: async () => Buffer.concat(chunks) };
}

/** Opens a tar, with or without gzip. An error's message completes "cannot be read:". */
export async function openTar(bytes: Buffer, name: string, spent: TarBytes): Promise<FolderEntry> {
  const { Parser } = await import('tar/parse');
  const tree = new ArchiveTree();
  const seen = { entries: 0, chunks: 0, end: false, damage: false };
  const parser = new Parser({
    zstd: false,
    onwarn: () => (seen.damage = true),
    onReadEntry(entry) {
      const path = entry.path.normalize('NFC') + (entry.type === 'Directory' && !entry.path.endsWith('/') ? '/' : '');
      if (++seen.entries <= LIMITS.zipEntries) tree.add(path, (fileName) => fileEntry(entry, fileName, spent));
      entry.resume();
    },
  }).on('eof', () => (seen.end = true));

  try {
    // The parser could undo gzip itself, but would not count the bytes. So it must not be given a second layer either.
    for await (const chunk of (isGzip(bytes) ? createGunzip().end(bytes) : [bytes]) as AsyncIterable<Buffer>) {
      if ((spent.unpacked += chunk.length) > LIMITS.tarBytes)
        throw new RangeError(`a submission's tar archives may unpack to ${inMegabytes(LIMITS.tarBytes)} at most`);
      if (seen.damage || (seen.chunks++ === 0 && isGzip(chunk))) throw new Error(DAMAGED);
      if (!seen.end) parser.write(chunk);
      if (seen.entries > LIMITS.zipEntries) throw new RangeError(`it lists more than ${LIMITS.zipEntries} entries`);
    }
    parser.end();
  } catch (error) {
    throw error instanceof RangeError ? error : new Error(DAMAGED);
  }
  // Without its closing blocks, an archive may have been cut between two files.
  if (seen.damage || !seen.end) throw new Error(DAMAGED);
  return tree.asFolder(name);
}
