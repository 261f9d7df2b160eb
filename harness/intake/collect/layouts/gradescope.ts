import { InputError } from '../../../model/problem.js';
import { readWrittenTime } from '../../../files/written-time.js';
import { inMegabytes } from '../../../model/show.js';
import { fieldsOf, type TreeEntry, readText } from '../entry.js';
import { LIMITS } from '../../limits.js';
import { contentsOf, type Layout, type Upload } from './layout.js';

const METADATA = 'submission_metadata.yml';

export const gradescope: Layout = async (entries) => {
  const metadata = entries.find(({ name }) => name === METADATA);
  if (!metadata) return undefined;
  const records = await readRecords(metadata);
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  const uploads = [...records].flatMap(([origin, record]) => {
    const entry = byName.get(origin);
    const time = readWrittenTime(textOf(record[':created_at']) ?? '');
    const submitters = Array.isArray(record[':submitters']) ? record[':submitters'].map(fieldsOf) : [];
    // Each member of a group gets the group's work.
    const group = submitters.length > 1 ? origin : undefined;
    return submitters.map((submitter): Upload => {
      const [sid, email, name] = [':sid', ':email', ':name'].map((key) => textOf(submitter[key]));
      const otherIds = sid && email ? [email] : undefined;
      return {
        id: sid ?? email ?? origin,
        name,
        otherIds,
        group,
        origin,
        time,
        entries: entry ? contentsOf(entry) : [],
      };
    });
  });
  const known = new Set([METADATA, ...uploads.map(({ origin }) => origin)]);
  return { layout: 'a Gradescope export', uploads, rest: entries.filter(({ name }) => !known.has(name)) };
};

/** Each submission's record is parsed by itself, so that a damaged one costs nobody else their id. */
async function readRecords(metadata: TreeEntry): Promise<Map<string, Record<string, unknown>>> {
  const isReadable = metadata.kind === 'file' && metadata.size <= LIMITS.metadataBytes;
  const read = isReadable
    ? await readText(metadata)
    : { reason: `is no file of ${inMegabytes(LIMITS.metadataBytes)} or less` };
  if ('reason' in read) throw new InputError(`${METADATA} ${read.reason}. Export the submissions again.`);
  const { parseDocument } = await import('yaml');
  const records = read.text.split(/^(?=["']?submission_)/m).flatMap((block) => {
    // Earlier autograder output is most of the file, and slow to parse.
    const wanted = block.replace(/^( {2}):(?:results|history):.*(?:\n(?! {2}:).*)*/gm, '');
    try {
      // The failsafe schema keeps an id such as 007 as it is written.
      return Object.entries(fieldsOf(parseDocument(wanted, { schema: 'failsafe', logLevel: 'silent' }).toJS()));
    } catch {
      return [];
    }
  });
  return new Map(records.map(([folder, record]) => [folder, fieldsOf(record)]));
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && !/^(|~|null)$/.test(value.trim()) ? value.trim().normalize('NFC') : undefined;
}
