import { createHash } from 'node:crypto';

const PLAIN = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.,'’()@+ -]*$/u;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)/i;
const MOST_BYTES = 200;

/**
 * The name of each student's files, without the extension. A plain id keeps its own. Any other gets a tilde, which no
 * plain id has, and a hash. So does one that macOS or Windows would take for an earlier id.
 */
export function pageStems(ids: string[]): Map<string, string> {
  const taken = new Set<string>();
  return new Map(
    ids.map((id) => {
      const isPlain = PLAIN.test(id) && !WINDOWS_DEVICE.test(id) && Buffer.byteLength(id) <= MOST_BYTES;
      const stem = isPlain && !taken.has(folded(id)) ? id : madeUpStem(id);
      taken.add(folded(stem));
      return [id, stem];
    }),
  );
}

/** A name as a file system that ignores case and the spelling of accents sees it. */
export function folded(name: string): string {
  return name.normalize().toLowerCase().toUpperCase();
}

function madeUpStem(id: string): string {
  const readable = id.normalize('NFKD').replace(/\p{M}/gu, '').replace(/\W+/g, '_').slice(0, 40);
  return `${readable}~${createHash('sha256').update(id, 'utf16le').digest('hex').slice(0, 12)}`;
}
