import { isZip, peek, type Entry, type Folder } from '../entry.js';
import { isNamedLike, mendExtension, nameKey } from '../file-names.js';
import { LIMITS } from '../limits.js';
import { openZip } from '../zip.js';
import { blackboard } from './blackboard.js';
import { brightspace } from './brightspace.js';
import { canvas } from './canvas.js';
import { gradescope } from './gradescope.js';
import type { Layout, Sorted } from './layout.js';
import { moodle } from './moodle.js';
import { isStudentEntry, plain } from './plain.js';

/** Canvas's names are the least distinctive, so it comes last. */
const PLATFORMS: Layout[] = [gradescope, moodle, blackboard, brightspace, canvas];

const MOST_WRAPPERS = 5;

/** Sorts a download into its students, looking through folders and zips that only wrap it. */
export async function recognise(root: Folder, expectedFiles: string[]): Promise<Sorted> {
  const entries = root.list();
  const isSolution = ({ kind, name }: Entry): boolean =>
    kind !== 'folder' && expectedFiles.some((expected) => isNamedLike(mendExtension(name), expected));
  const holdsSolution = (entry: Entry, depth: number): boolean =>
    isSolution(entry) || (depth > 0 && peek(entry).some((inner) => holdsSolution(inner, depth - 1)));

  /** A lone folder is one student's, unless it shows that it holds several. */
  function holdsClass(wrapper: Entry, inner: Entry[]): boolean {
    if (inner.some((entry) => isSolution(entry) || /^(attempts|src|package\.json)$/.test(entry.name))) return false;
    const students = inner.filter(isStudentEntry);
    if (/submissions/i.test(wrapper.name)) return true;
    if (students.filter((entry) => isZip(entry) || holdsSolution(entry, 3)).length > 1) return true;
    return /\.zip$/i.test(root.name) && (students.length > 1 || nameKey(`${wrapper.name}.zip`) === nameKey(root.name));
  }

  async function search(level: Entry[], depth: number): Promise<Sorted | undefined> {
    for (const platform of PLATFORMS) {
      const sorted = await platform(level);
      if (sorted) return withStragglers(sorted);
    }
    const [wrapper, ...others] = level.filter(isStudentEntry);
    if (!wrapper || others.length > 0 || depth === MOST_WRAPPERS) return undefined;
    const inner = await lookInside(wrapper);
    const sorted =
      (await search(inner, depth + 1)) ?? (inner.length > 0 && holdsClass(wrapper, inner) ? plain(inner) : undefined);
    return sorted && { ...sorted, rest: [...level.filter((entry) => entry !== wrapper), ...sorted.rest] };
  }

  return (await search(entries, 0)) ?? plain(entries);
}

/** Work that was put into a download by hand is marked under its own name. */
function withStragglers(sorted: Sorted): Sorted {
  const { parts, rest } = plain(sorted.rest);
  const ids = [...new Set(parts.map(({ id }) => id))];
  const notices = ids.map((id) => `${id} is not named as in ${sorted.layout}, and was taken for a student of that id.`);
  return { ...sorted, parts: [...sorted.parts, ...parts], rest, notices };
}

async function lookInside(entry: Entry): Promise<Entry[]> {
  if (entry.kind !== 'file' || !isZip(entry)) return peek(entry);
  try {
    return entry.size > LIMITS.zipBytes ? [] : (await openZip(await entry.read(), entry.name)).root.list();
  } catch {
    // It is then taken for one student's zip, whose refusal gives the cause.
    return [];
  }
}
