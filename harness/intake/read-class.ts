import { codeUnitOrder } from '../model/code-unit-order.js';
import { groupBy } from '../model/group-by.js';
import type { HandIn } from '../model/submission.js';
import type { Zoned } from '../model/time.js';
import { openDownload } from './collect/download.js';
import { recognise } from './collect/layouts/recognise.js';
import { documentKind, OTHER_ARCHIVE } from './file-kinds.js';
import { type LeftOut, leftOutNotes } from './notes.js';
import { instantOf, zonedTime } from '../files/written-time.js';
import type { Naming } from './tidy/choose-solution.js';
import { type CollectedFiles, findFiles } from './collect/find-files.js';
import type { Upload } from './collect/layouts/layout.js';
import { tidySubmission, type TidiedSubmission } from './tidy/tidy-submission.js';

/** A time without a zone is read in the assignment's zone, and is unknown if it has none. */
export interface ClassOptions extends Zoned {
  /** The paths of the reference's solution files. */
  expectedFiles: string[];
  /** Keeps every kind of file, and changes none. */
  asProject?: boolean;
  /** Read this student alone. */
  only?: string;
}

export interface ClassIntake {
  /** What was recognised, such as "a Canvas download". */
  layout: string;
  /** They are sorted by id. */
  handIns: HandIn[];
  notices: string[];
}

/**
 * Reads a class from a folder or an archive. What is wrong with one submission becomes that student's refusal, and what
 * is wrong with the download itself is an `InputError`.
 */
export async function readClass(
  path: string,
  { expectedFiles, asProject, only, ...zone }: ClassOptions,
): Promise<ClassIntake> {
  const { root, close } = await openDownload(path);
  try {
    const { layout, uploads, rest, notices = [], numberedUploads } = await recognise(root, expectedFiles);
    const wanted = uploads.filter(({ id }) => only === undefined || id === only.normalize('NFC'));
    const handIns: HandIn[] = [];
    const aboutArchives: string[] = [];
    // One at a time, so that only one student's archives are in memory.
    for (const [id, own] of groupBy(wanted, (upload) => upload.id)) {
      const attempts = await readAttempts(own, { expectedFiles, asProject, numberedUploads }, zone);
      handIns.push(handInOf(id, own, attempts, zone));
      aboutArchives.push(...archiveNotices(id, attempts));
    }
    const unclaimed = rest.map((entry) => ({
      path: entry.name,
      reason: entry.kind === 'blocked' ? entry.reason : "is no student's work",
    }));
    handIns.sort((a, b) => codeUnitOrder(a.id, b.id));
    return { layout, handIns, notices: [...notices, ...aboutArchives, ...leftOutNotes(unclaimed)] };
  } finally {
    close();
  }
}

type CollectedAttempt = TidiedSubmission & Pick<Upload, 'time' | 'origin'> & { badArchives: LeftOut[] };

/** Reads all that one student handed in, oldest first. */
async function readAttempts(uploads: Upload[], naming: Naming, zone: Zoned): Promise<CollectedAttempt[]> {
  const byTime = groupBy(uploads, ({ time }) => (time ? instantOf(time, zone) : 0));
  const attempts: CollectedAttempt[] = [];
  for (const [, group] of [...byTime].sort(([a], [b]) => a - b)) {
    const collected = await findFiles(group.flatMap(({ entries }) => entries));
    const tidied = await tidySubmission(collected, naming);
    const badArchives = [...(collected.badArchives ?? []), ...(tidied.refusal ? otherArchives(collected) : [])];
    attempts.push({ ...tidied, time: group[0].time, origin: group[0].origin, badArchives });
  }
  return attempts;
}

function otherArchives({ found }: CollectedFiles): LeftOut[] {
  const paths = found.map(({ path }) => path).filter((path) => documentKind(path) === OTHER_ARCHIVE);
  return paths.map((path) => ({ path, reason: `is ${OTHER_ARCHIVE}` }));
}

/** A student's own archive stops nobody else. Staff are told, since it may hold right answers. */
function archiveNotices(id: string, attempts: CollectedAttempt[]): string[] {
  const [first] = attempts.flatMap(({ badArchives }) => badArchives);
  if (!first) return [];
  const effect = attempts.every(({ refusal }) => refusal) ? 'Nothing of theirs' : 'Only the rest of their work';
  return [`From ${id}, ${first.path} ${first.reason}. ${effect} was marked. Mark a readable copy with --student.`];
}

/** The last attempt that holds code is the student's submission. */
function handInOf(id: string, uploads: Upload[], attempts: CollectedAttempt[], zone: Zoned): HandIn {
  const usable = attempts.filter(({ refusal }) => !refusal);
  const last = usable.at(-1) ?? attempts.at(-1);
  const passedOver = attempts
    .filter((attempt) => attempt.refusal && attempt !== last)
    .map(({ time, refusal }) => `The attempt of ${time?.clock ?? 'an unknown time'} does not count. ${refusal}`);
  const earlier = usable
    .slice(0, -1)
    .map(({ time, files }) => withoutBlanks({ handedInAt: zonedTime(time, zone), files }));
  return {
    id,
    files: last?.files ?? [],
    ...withoutBlanks({
      refusal: last?.refusal,
      name: uploads.find(({ name }) => name)?.name,
      handedInAt: zonedTime(last?.time, zone),
      flaggedLate: uploads.find(({ flaggedLate }) => flaggedLate)?.flaggedLate,
      origin: last?.origin,
      group: uploads.find(({ origin }) => origin === last?.origin)?.group,
      otherIds: [...new Set(uploads.flatMap(({ otherIds }) => otherIds ?? []))],
      intakeNotes: [...new Set(uploads.flatMap(({ notes }) => notes ?? [])), ...passedOver, ...(last?.notes ?? [])],
      earlierAttempts: earlier,
    }),
  };
}

/** Leaves out the fields that are undefined or empty lists. */
function withoutBlanks<Fields extends object>(fields: Fields): Fields {
  const isBlank = (value: unknown): boolean => value === undefined || (Array.isArray(value) && value.length === 0);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isBlank(value))) as Fields;
}
