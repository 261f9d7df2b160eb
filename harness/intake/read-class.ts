import { codeUnitOrder } from '../model/code-unit-order.js';
import { groupBy } from '../model/group-by.js';
import { InputError } from '../model/problem.js';
import { fileErrorCause } from '../files/read-given-file.js';
import type { HandIn } from '../model/submission.js';
import { givenEntry } from './disk.js';
import { readHandIn } from './hand-in.js';
import { recognise } from './layouts/recognise.js';
import { LIMITS } from './limits.js';
import { leftOutNotes } from './notes.js';
import { openZip, type OpenZip } from './zip.js';

export interface ClassOptions {
  /** The paths of the reference's solution files. */
  expectedFiles: string[];
  /** Read this student alone. */
  only?: string;
  /** The assignment's due time. It lends its zone to times that have none, which otherwise stay unknown. */
  due?: string;
}

export interface ClassIntake {
  /** What was recognised, such as "a Canvas download". */
  layout: string;
  /** Sorted by id. */
  handIns: HandIn[];
  notices: string[];
}

const ADVICE = "Name the folder of submissions, or the platform's zip, with --submissions.";

/** Reads a class from a folder or a zip. What is wrong with one submission becomes that student's refusal. */
export async function readClass(path: string, { expectedFiles, only, due }: ClassOptions): Promise<ClassIntake> {
  const { root, close } = await openDownload(path);
  try {
    const { layout, parts, rest, notices = [], numberedUploads } = await recognise(root, expectedFiles);
    const wanted = parts.filter(({ id }) => only === undefined || id === only.normalize('NFC'));
    const handIns: HandIn[] = [];
    // One at a time, so that only one student's zips are in memory.
    for (const [id, own] of groupBy(wanted, (part) => part.id)) {
      handIns.push(await readHandIn(id, own, { expectedFiles, numberedUploads }, due));
    }
    const strays = rest.map((entry) => ({
      path: entry.name,
      reason: entry.kind === 'barred' ? entry.reason : "is no student's work",
    }));
    handIns.sort((a, b) => codeUnitOrder(a.id, b.id));
    return { layout, handIns, notices: [...notices, ...leftOutNotes(strays)] };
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
