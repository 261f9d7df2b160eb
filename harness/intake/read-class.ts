import { codeUnitOrder } from '../model/code-unit-order.js';
import { groupBy } from '../model/group-by.js';
import { InputError } from '../model/problem.js';
import { fileErrorCause } from '../files/read-given-file.js';
import type { HandIn } from '../model/submission.js';
import type { Zoned } from '../model/time.js';
import { givenEntry } from './collect/disk.js';
import { recognise } from './collect/layouts/recognise.js';
import { LIMITS } from './limits.js';
import { leftOutNotes } from './notes.js';
import { openZip, type OpenZip } from './collect/zip.js';
import { instantOf, zonedTime } from '../files/written-time.js';
import type { Naming } from './tidy/choose-solution.js';
import { findFiles } from './collect/find-files.js';
import type { Upload } from './collect/layouts/layout.js';
import { tidySubmission, type TidiedSubmission } from './tidy/tidy-submission.js';

/** A time without a zone is read in the assignment's zone, and is unknown if it has none. */
export interface ClassOptions extends Zoned {
  /** The paths of the reference's solution files. */
  expectedFiles: string[];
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

const ADVICE = "Name the folder of submissions, or the platform's zip, with --submissions.";

/** Reads a class from a folder or a zip. What is wrong with one submission becomes that student's refusal. */
export async function readClass(path: string, { expectedFiles, only, ...zone }: ClassOptions): Promise<ClassIntake> {
  const { root, close } = await openDownload(path);
  try {
    const { layout, uploads, rest, notices = [], numberedUploads } = await recognise(root, expectedFiles);
    const wanted = uploads.filter(({ id }) => only === undefined || id === only.normalize('NFC'));
    const handIns: HandIn[] = [];
    // One at a time, so that only one student's zips are in memory.
    for (const [id, own] of groupBy(wanted, (upload) => upload.id)) {
      handIns.push(await readHandIn(id, own, { expectedFiles, numberedUploads }, zone));
    }
    const unclaimed = rest.map((entry) => ({
      path: entry.name,
      reason: entry.kind === 'blocked' ? entry.reason : "is no student's work",
    }));
    handIns.sort((a, b) => codeUnitOrder(a.id, b.id));
    return { layout, handIns, notices: [...notices, ...leftOutNotes(unclaimed)] };
  } finally {
    close();
  }
}

async function openDownload(path: string): Promise<OpenZip> {
  const entry = givenEntry(path, ADVICE);
  if (entry.kind === 'folder') return { root: entry, close: () => {} };
  try {
    return await openZip(path, entry.name, LIMITS.downloadEntries);
  } catch (error) {
    const advice = /\.zip$/i.test(path) ? 'Download it again.' : ADVICE;
    throw new InputError(`${path} cannot be read: ${fileErrorCause(error)}. ${advice}`);
  }
}

type CollectedAttempt = TidiedSubmission & Pick<Upload, 'time' | 'origin'>;

/** Reads all that one student handed in. The last attempt that holds code is their submission. */
async function readHandIn(id: string, uploads: Upload[], naming: Naming, zone: Zoned): Promise<HandIn> {
  const byTime = groupBy(uploads, ({ time }) => (time ? instantOf(time, zone) : 0));
  const attempts: CollectedAttempt[] = [];
  for (const [, group] of [...byTime].sort(([a], [b]) => a - b)) {
    const collected = await findFiles(group.flatMap(({ entries }) => entries));
    attempts.push({ ...(await tidySubmission(collected, naming)), time: group[0].time, origin: group[0].origin });
  }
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
