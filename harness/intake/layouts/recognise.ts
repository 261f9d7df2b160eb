import { isZip, peek, type Entry, type Folder } from '../entry.js';
import { LIMITS } from '../limits.js';
import { openZip } from '../zip.js';
import { blackboard } from './blackboard.js';
import { brightspace } from './brightspace.js';
import { canvas } from './canvas.js';
import { gradescope } from './gradescope.js';
import type { Layout, Sorted } from './layout.js';
import { holdsClass, isOneProject, loneFolderNotices } from './lone-folder.js';
import { moodle } from './moodle.js';
import { isStudentEntry, plain } from './plain.js';

/** Canvas's names are the least distinctive, so it comes last. */
const PLATFORMS: Layout[] = [gradescope, moodle, blackboard, brightspace, canvas];

const MOST_WRAPPERS = 5;

/** Sorts a download into its students, looking through folders and zips that only wrap it. */
export async function recognise(root: Folder, expectedFiles: string[]): Promise<Sorted> {
  async function search(level: Entry[], depth: number): Promise<Sorted | undefined> {
    for (const platform of PLATFORMS) {
      const sorted = await platform(level);
      if (sorted) return withStragglers(sorted);
    }
    const [wrapper, ...others] = level.filter(isStudentEntry);
    if (!wrapper || others.length > 0 || depth === MOST_WRAPPERS) return undefined;
    const inner = await lookInside(wrapper);
    if (inner.length === 0 || isOneProject(inner, expectedFiles)) return undefined;
    const isClass = holdsClass(wrapper, inner, root, expectedFiles);
    const sorted = (await search(inner, depth + 1)) ?? (isClass ? plain(inner) : undefined);
    return sorted && { ...sorted, rest: [...level.filter((entry) => entry !== wrapper), ...sorted.rest] };
  }

  const entries = root.list();
  return (await search(entries, 0)) ?? { ...plain(entries), notices: loneFolderNotices(entries, expectedFiles) };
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
