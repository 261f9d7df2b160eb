import { inMegabytes } from '../../model/show.js';
import { LIMITS } from '../limits.js';
import type { FileEntry, FolderEntry } from './entry.js';
import { openTar, type TarBytes } from './tar.js';
import { openZip } from './zip.js';

/** A tar starts with gzip's signature, or has its own in its first header. */
function isTar(bytes: Buffer, name: string): boolean {
  if (bytes.toString('latin1', 0, 2) === '\x1F\x8B' || bytes.toString('latin1', 257, 262) === 'ustar') return true;
  return !/\.zip$/i.test(name) && bytes.toString('latin1', 0, 2) !== 'PK';
}

/** Opens zips and tars in memory. The limits hold for all that one reader opens. */
export class ArchiveReader {
  private packedBytes = 0;
  private readonly tarBytes: TarBytes = { unpacked: 0, held: 0 };

  /** The bytes decide the format, since `tar -cf work.zip` is a common mistake. An error's message completes "cannot be read:". */
  async open(archive: FileEntry): Promise<FolderEntry> {
    if (this.packedBytes + archive.size > LIMITS.zipBytes) {
      throw new Error(`archives may take ${inMegabytes(LIMITS.zipBytes)} at most`);
    }
    this.packedBytes += archive.size;
    const bytes = await archive.read();
    if (isTar(bytes, archive.name)) return openTar(bytes, archive.name, this.tarBytes);
    return (await openZip(bytes, archive.name)).root;
  }
}
