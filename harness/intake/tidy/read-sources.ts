import { inMegabytes } from '../../model/show.js';
import { isCodeFile, isToolFile } from '../../model/submission.js';
import { readText, tryText } from '../collect/entry.js';
import { buildOutputTest, documentKind, isOwnCode, isSourceFile } from '../file-kinds.js';
import { isNamedLike, normaliseExtension } from '../file-names.js';
import type { FoundFile } from '../collect/find-files.js';
import { LIMITS } from '../limits.js';
import type { LeftOut } from '../notes.js';

/** A student's file. Tidying changes `path` and `text` to fit what the assignment expects. */
export interface StudentFile {
  /** Its path as it was handed in. */
  readonly from: string;
  path: string;
  text: string;
  /** Which of the submission's top entries held it. */
  readonly order: number;
}

type FileToRead = FoundFile & { from: string; guessed: boolean };

const LOOKS_LIKE_CODE = /\bfunction[ *]*[\w$]* ?[(<]|\)(:[^=\n]{1,80})? ?=>|\bclass \w[^\n.]{0,80}\{|\bconsole\.log\(/;

/** Reads the code and JSON among the files. The rest is listed and stays unread. */
export async function readSources(
  found: FoundFile[],
  expectedFiles: string[],
): Promise<{ sources: StudentFile[]; leftOut: LeftOut[] }> {
  const isExpected = (path: string): boolean => expectedFiles.some((expected) => isNamedLike(path, expected));
  const hasCode = found.some(({ path }) => isOwnCode(normaliseExtension(path)));
  const candidates = found.map(({ path: from, file, order }): FileToRead => {
    const path = normaliseExtension(from);
    // Notepad saves code as .txt, and some editors with no extension.
    const guessed = /(^|\/)[^./]+$|\.txt$/i.test(path) && (!hasCode || isExpected(path));
    return { from, file, order, guessed, path: guessed ? `${path.replace(/\.txt$/i, '')}.ts` : path };
  });
  const isGenerated = buildOutputTest(
    candidates.filter(({ guessed, file }) => !guessed && file.size > 0).map(({ path }) => path),
  );
  // The likeliest answers are read first, in case the submission is past a limit.
  const priority = ({ path }: FileToRead): number => Number(isExpected(path)) + Number(isCodeFile(path));

  const sources: StudentFile[] = [];
  const leftOut: LeftOut[] = [];
  const spent = { bytes: 0, files: 0 };
  for (const candidate of candidates.sort((a, b) => priority(b) - priority(a))) {
    const { from, path, file, order, guessed } = candidate;
    const leaveOut = (reason: string, matters = false): number => leftOut.push({ path: from, reason, matters });
    const what = documentKind(path);
    if (isToolFile(file.name) && !expectedFiles.includes(file.name)) leaveOut('belongs to a tool');
    else if (!isSourceFile(path)) leaveOut(what ? `is ${what}, not source code` : 'is not code', what !== undefined);
    else if (isGenerated(path) && !(await isAnswerBesideStub(candidate, candidates)))
      leaveOut('was built from the sources');
    else if (file.size > LIMITS.fileBytes) {
      leaveOut(`takes ${inMegabytes(file.size)}, and the limit for a file is ${inMegabytes(LIMITS.fileBytes)}`, true);
    } else if (++spent.files > LIMITS.keptFiles || (spent.bytes += file.size) > LIMITS.keptBytes) {
      leaveOut(`is past a submission's limit of ${LIMITS.keptFiles} files and ${inMegabytes(LIMITS.keptBytes)}`, true);
    } else {
      const read = await readText(file);
      if ('reason' in read) leaveOut(read.reason, true);
      else if (guessed && !LOOKS_LIKE_CODE.test(read.text)) leaveOut('is not code');
      else sources.push({ from, path, order, text: read.text });
    }
  }
  return { sources, leftOut };
}

/** If `a.ts` has more "not implemented" stubs than the `a.js` beside it, `a.js` is the answer and not build output. */
async function isAnswerBesideStub(script: FileToRead, all: FileToRead[]): Promise<boolean> {
  const source = all.find(({ path }) => path !== script.path && path === script.path.replace(/js$/, 'ts'));
  if (!source || Math.max(source.file.size, script.file.size) > LIMITS.fileBytes) return false;
  const stubsIn = async ({ file }: FileToRead): Promise<number> =>
    (await tryText(file)).split(/throw new Error\(.not implemented/i).length - 1;
  const stubs = await stubsIn(source);
  return stubs > 0 && (await stubsIn(script)) < stubs;
}
