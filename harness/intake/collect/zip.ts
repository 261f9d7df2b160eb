import { isUtf8 } from 'node:buffer';
import { crc32 } from 'node:zlib';
import type * as Yauzl from 'yauzl';
import { ArchiveTree, linkEntry } from './archive-tree.js';
import type { TreeEntry, FolderEntry } from './entry.js';
import { LIMITS } from '../limits.js';

export interface OpenZip {
  root: FolderEntry;
  /** Only a zip that was opened by its path needs this. */
  close(): void;
}

/** Names and sizes are checked here instead, so that one bad entry does not end the whole list. */
const OPTIONS = { autoClose: false, decodeStrings: false, validateEntrySizes: false };

const DAMAGED = 'the zip is damaged';

/** Lists a zip, given by its path or its bytes, and unpacks nothing. An error's message completes "cannot be read:". */
export async function openZip(
  source: string | Buffer,
  name: string,
  mostEntries = LIMITS.zipEntries,
): Promise<OpenZip> {
  const { default: yauzl } = await import('yauzl');
  const opening =
    typeof source === 'string' ? yauzl.openPromise(source, OPTIONS) : yauzl.fromBufferPromise(source, OPTIONS);
  const zip = await opening.catch((error: NodeJS.ErrnoException) => {
    throw error.syscall ? error : new Error('it is damaged, cut short or not a zip');
  });
  const tree = new ArchiveTree();
  try {
    if (zip.entryCount > mostEntries) throw new RangeError(`it lists more than ${mostEntries} entries`);
    for await (const entry of zip.eachEntry()) {
      // macOS and Linux write UTF-8 without saying so; what is not UTF-8 is code page 437.
      const flags = entry.generalPurposeBitFlag | (isUtf8(entry.fileNameRaw) ? 0x800 : 0);
      const path = yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false).normalize('NFC');
      tree.add(path, (fileName) => fileEntry(zip, entry, fileName));
    }
  } catch (error) {
    zip.close();
    throw error instanceof RangeError ? error : new Error('its list of entries is damaged or encrypted');
  }
  return { root: tree.asFolder(name), close: () => zip.close() };
}

function fileEntry(zip: Yauzl.ZipFile, entry: Yauzl.Entry, name: string): TreeEntry {
  const unixType = (entry.externalFileAttributes >>> 16) & 0o170000;
  if (unixType === 0o120000) return linkEntry(name);
  return { kind: 'file', name, size: entry.uncompressedSize, read: () => unpack(zip, entry) };
}

async function unpack(zip: Yauzl.ZipFile, entry: Yauzl.Entry): Promise<Buffer> {
  if (entry.isEncrypted()) throw new Error('the zip is locked with a password');
  if (!entry.canDecodeFileData()) throw new Error('the zip uses a kind of compression other than Deflate');
  const bytes = Buffer.alloc(entry.uncompressedSize);
  let filled = 0;
  try {
    for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      // This throws at the first byte past the stated size, which stops a bomb that lies about it.
      bytes.set(chunk, filled);
      filled += chunk.length;
    }
  } catch {
    throw new Error(DAMAGED);
  }
  if (filled !== bytes.length || crc32(bytes) !== entry.crc32) throw new Error(DAMAGED);
  return bytes;
}
