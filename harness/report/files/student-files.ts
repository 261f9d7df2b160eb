// Each student's page ends in a stamp, which is a digest of all that the page and its Markdown were made from. So a
// regrade renders only what has changed, and Seedmark can recognise its own pages without keeping a list of them.
import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { builtFile } from '../../files/built-file.js';
import { digestOfBytes } from '../../files/digest.js';
import { seedmarkVersion } from '../../files/version.js';
import type { Results } from '../../model/results.js';
import { studentView } from '../../model/student-view.js';
import { studentMarkdown } from '../markdown.js';
import { studentPage } from '../student-page.js';
import type { StageFile } from './staging.js';

interface PageStamp {
  /** This is a digest of the file's name, so that a user's copy under another name is never deleted. */
  owner: string;
  made: string;
  markdown: string;
}

const FOLDER = 'students';
const STAMP = /<!-- seedmark (?<owner>\w+) (?<made>\w+) (?<markdown>\w+) -->\n$/;
const STAMP_BYTES = 128;
const PLAIN = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.,'’()@+ -]*$/u;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)/i;
const MOST_BYTES = 200;

const digest = (data: string | Buffer): string => digestOfBytes(data).slice(0, 24);
const ownerOf = (stem: string): string => digest(folded(stem));

export async function stageStudentFiles(
  results: Results,
  stems: Map<string, string>,
  dir: string,
  stage: StageFile,
): Promise<void> {
  const shared = digest(rendererIdentity() + JSON.stringify(results.questions));
  const withoutPrompts = { ...results, questions: [] };
  for (const student of results.students) {
    const stem = stems.get(student.id) ?? '';
    const path = join(FOLDER, stem);
    const made = digest(shared + JSON.stringify(studentView(withoutPrompts, student)));
    const stamp = stampOf(join(dir, `${path}.html`));
    if (stamp?.made === made && stamp.markdown === digestOfFile(join(dir, `${path}.md`))) continue;
    const view = studentView(results, student);
    const markdown = studentMarkdown(view);
    stage(`${path}.html`, `${await studentPage(view)}<!-- seedmark ${ownerOf(stem)} ${made} ${digest(markdown)} -->\n`);
    stage(`${path}.md`, markdown);
  }
}

/** Lists the files that an earlier run wrote for students who are no longer in the class. */
export function obsoleteStudentFiles(stems: Map<string, string>, dir: string): string[] {
  const folder = join(dir, FOLDER);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  const names = new Set(readdirSync(folder));
  const current = new Set(stems.values());
  // Where the file system ignores case, a page that is listed as "Ann" may by now be that of "ann".
  const listedOtherwise = new Set(
    [...current].filter((stem) => !names.has(`${stem}.html`) && stampOf(join(folder, `${stem}.html`))).map(folded),
  );
  return [...names]
    .flatMap((name) => (name.endsWith('.html') ? [name.slice(0, -'.html'.length)] : []))
    .filter((stem) => !current.has(stem) && !listedOtherwise.has(folded(stem)))
    .filter((stem) => stampOf(join(folder, `${stem}.html`))?.owner === ownerOf(stem))
    .flatMap((stem) => [join(FOLDER, `${stem}.md`), join(FOLDER, `${stem}.html`)]);
}

/** This changes with any build that could render differently, since the chunks' names hold hashes of their code. */
function rendererIdentity(): string {
  const styles = readdirSync(builtFile('assets/report')).map((name) =>
    digestOfFile(builtFile(`assets/report/${name}`)),
  );
  return [seedmarkVersion, ...readdirSync(builtFile('lib')), ...styles].join();
}

function digestOfFile(file: string): string | undefined {
  return isFile(file) ? digest(readFileSync(file)) : undefined;
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

function stampOf(file: string): PageStamp | undefined {
  if (!isFile(file)) return undefined;
  const descriptor = openSync(file, 'r');
  try {
    const end = Buffer.alloc(STAMP_BYTES);
    const length = readSync(descriptor, end, 0, STAMP_BYTES, Math.max(0, fstatSync(descriptor).size - STAMP_BYTES));
    return STAMP.exec(end.toString('latin1', 0, length))?.groups as PageStamp | undefined;
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Returns the name of each student's files, without the extension. A plain id is used as it is. Any other id gets a
 * tilde, which no plain id has, and a hash. So does an id that macOS or Windows would confuse with an earlier one.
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

/** Normalises a name as a file system does that ignores case and the encoding of accents. */
function folded(name: string): string {
  return name.normalize().toLowerCase().toUpperCase();
}

function madeUpStem(id: string): string {
  const readable = id.normalize('NFKD').replace(/\p{M}/gu, '').replace(/\W+/g, '_').slice(0, 40);
  return `${readable}~${createHash('sha256').update(id, 'utf16le').digest('hex').slice(0, 12)}`;
}
