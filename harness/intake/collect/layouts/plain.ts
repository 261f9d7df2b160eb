import { readWrittenTime } from '../../../files/written-time.js';
import { tryList, type TreeEntry } from '../entry.js';
import { isToolFile } from '../../../model/submission.js';
import { isToolFolder } from '../../file-kinds.js';
import { normaliseExtension } from '../../file-names.js';
import { leftOutNotes } from '../../notes.js';
import { contentsOf, sharedPrefix, type Upload, type ClassDownload } from './layout.js';

const NOT_STUDENT_WORK = /^(readme|licen[cs]e)(\.\w+)?$|^index\.html$|\.(md|csv|tsv|xlsx?|ods|json|ya?ml|log)$/i;

/** Whether an entry at the top of a class can be somebody's work. */
export function isStudentEntry(entry: TreeEntry): boolean {
  if (entry.name.startsWith('.') || isToolFolder(entry.name)) return false;
  if (entry.kind === 'folder') return true;
  return !(entry.kind === 'blocked' && entry.escapes) && !NOT_STUDENT_WORK.test(entry.name) && !isToolFile(entry.name);
}

/** A folder, a zip or a single file for each student. */
export function plain(entries: TreeEntry[]): ClassDownload {
  const students = entries.filter(isStudentEntry);
  const rest = entries.filter((entry) => !isStudentEntry(entry));
  const clones = new Set(students.filter((entry) => tryList(entry).some(({ name }) => name === '.git')));
  const cloneNames = [...clones].map(({ name }) => name);
  const prefix = clones.size > 1 ? sharedPrefix(cloneNames, '-') : '';
  const uploads = students.flatMap((entry): Upload[] => {
    const id = studentId(entry);
    // A student can commit a folder of any name, so a clone's attempts/ says nothing about times.
    if (!clones.has(entry)) return attemptsIn(id, contentsOf(entry));
    return [{ id, entries: contentsOf(entry), otherIds: prefix ? [id.slice(prefix.length)] : undefined }];
  });
  return { layout: clones.size * 2 > students.length ? 'cloned repositories' : 'plain folders', uploads, rest };
}

export function studentId({ kind, name }: TreeEntry): string {
  if (kind === 'folder') return name;
  const extensions = /(\.(test|spec))?(\.[jt]s)?\.(tar\.gz|[a-z\d]{1,5})$/i;
  // A link named ann.lee has no extension.
  return kind === 'blocked' && !/\.([jt]s|zip)$/i.test(name) ? name : normaliseExtension(name).replace(extensions, '');
}

/** Our own layout for attempts is `<student>/attempts/<ISO time>/`. */
function attemptsIn(id: string, entries: TreeEntry[]): Upload[] {
  const folder = entries.find(({ name }) => name === 'attempts');
  const tries = (folder ? tryList(folder) : []).map((entry) => ({
    entry,
    time: readWrittenTime(entry.name) ?? readWrittenTime(studentId(entry)),
  }));
  const timed = tries.filter(({ time }) => time);
  if (timed.length === 0) return [{ id, entries }];
  const outside = entries.filter((entry) => entry !== folder);
  const untimed = tries.filter(({ time }) => !time).map(({ entry }) => `attempts/${entry.name}`);
  const notes = leftOutNotes([
    ...outside.map(({ name }) => ({ path: name, reason: 'lies outside attempts/' })),
    ...untimed.map((path) => ({ path, reason: 'is not named by a time such as 2025-03-14T17-00-00Z' })),
  ]);
  return timed.map(({ entry, time }) => ({ id, time, notes, entries: contentsOf(entry) }));
}
