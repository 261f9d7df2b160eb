import { posix } from 'node:path';
import { decodeText } from '../files/decode-text.js';
import { fileErrorCause } from '../files/read-given-file.js';
import { isCodeFile } from '../model/submission.js';
import type { File } from './entry.js';
import {
  documentKind,
  isDeclarationFile,
  isInBuildFolder,
  isSourceFile,
  isToolFile,
  seemsLikeTests,
} from './file-kinds.js';
import { isNamedLike, mendExtension } from './file-names.js';
import type { FoundFile } from './find-files.js';
import { LIMITS, megabytes } from './limits.js';
import type { LeftOut } from './notes.js';

/** A student's file on its way to the place where the assignment expects it. */
export interface Source {
  /** Its path as it was handed in. */
  readonly from: string;
  path: string;
  text: string;
  /** Which of the submission's top entries held it. */
  readonly order: number;
}

type Candidate = FoundFile & { from: string; guessed: boolean };

const LOOKS_LIKE_CODE = /\bfunction[ *]*[\w$]* ?[(<]|\)(:[^=\n]{1,80})? ?=>|\bclass \w[^\n.]{0,80}\{|\bconsole\.log\(/;

/** Reads the code and JSON among the files. The rest is listed and stays unread. */
export async function readSources(
  found: FoundFile[],
  expectedFiles: string[],
): Promise<{ sources: Source[]; leftOut: LeftOut[] }> {
  const isExpected = (path: string): boolean => expectedFiles.some((expected) => isNamedLike(path, expected));
  const hasCode = found.some(({ path }) => isOwnCode(mendExtension(path)));
  const candidates = found.map(({ path: from, file, order }): Candidate => {
    const path = mendExtension(from);
    // Notepad saves code as .txt, and some editors with no extension.
    const guessed = /(^|\/)[^./]+$|\.txt$/i.test(path) && (!hasCode || isExpected(path));
    return { from, file, order, guessed, path: guessed ? `${path.replace(/\.txt$/i, '')}.ts` : path };
  });
  const isGenerated = generatedTest(
    candidates.filter(({ guessed, file }) => !guessed && file.size > 0).map(({ path }) => path),
  );
  // Where the limits cut a submission short, the likeliest answers have been read.
  const need = ({ path }: Candidate): number => Number(isExpected(path)) + Number(isCodeFile(path));

  const sources: Source[] = [];
  const leftOut: LeftOut[] = [];
  const spent = { bytes: 0, files: 0 };
  for (const candidate of candidates.sort((a, b) => need(b) - need(a))) {
    const { from, path, file, order, guessed } = candidate;
    const leaveOut = (reason: string, matters = false): number => leftOut.push({ path: from, reason, matters });
    const what = documentKind(path);
    if (isToolFile(file.name) && !expectedFiles.includes(file.name)) leaveOut('belongs to a tool');
    else if (!isSourceFile(path)) leaveOut(what ? `is ${what}, not source code` : 'is not code', what !== undefined);
    else if (isGenerated(path) && !(await isAnswerBesideStub(candidate, candidates)))
      leaveOut('was built from the sources');
    else if (file.size > LIMITS.fileBytes) {
      leaveOut(`takes ${megabytes(file.size)}, and the limit for a file is ${megabytes(LIMITS.fileBytes)}`, true);
    } else if (++spent.files > LIMITS.keptFiles || (spent.bytes += file.size) > LIMITS.keptBytes) {
      leaveOut(`is past a submission's limit of ${LIMITS.keptFiles} files and ${megabytes(LIMITS.keptBytes)}`, true);
    } else {
      const read = await readText(file);
      if ('reason' in read) leaveOut(read.reason, true);
      else if (guessed && !LOOKS_LIKE_CODE.test(read.text)) leaveOut('is not code');
      else sources.push({ from, path, order, text: read.text });
    }
  }
  return { sources, leftOut };
}

/** `a.js` beside `a.ts` is no build of it if only `a.ts` says that it is not implemented. */
async function isAnswerBesideStub(script: Candidate, all: Candidate[]): Promise<boolean> {
  const source = all.find(({ path }) => path !== script.path && path === script.path.replace(/js$/, 'ts'));
  if (!source || Math.max(source.file.size, script.file.size) > LIMITS.fileBytes) return false;
  const stubsIn = async ({ file }: Candidate): Promise<number> => {
    const read = await readText(file);
    return 'text' in read ? read.text.split(/throw new Error\(.not implemented/i).length - 1 : 0;
  };
  const stubs = await stubsIn(source);
  return stubs > 0 && (await stubsIn(script)) < stubs;
}

export async function readText(file: File): Promise<{ text: string } | { reason: string }> {
  try {
    const decoded = decodeText(await file.read());
    return decoded.kind === 'text' ? decoded : { reason: `is ${decoded.what}, not source code` };
  } catch (error) {
    return { reason: `cannot be read: ${fileErrorCause(error)}` };
  }
}

/** Code that could be the answer: no test, declaration file or tool's setting. */
export function isOwnCode(path: string): boolean {
  return isCodeFile(path) && !isDeclarationFile(path) && !seemsLikeTests(path) && !isToolFile(posix.basename(path));
}

/** A compiler's output is told by its source beside it, or by its folder where there are sources elsewhere. */
function generatedTest(paths: string[]): (path: string) => boolean {
  const all = new Set(paths);
  const hasSources = paths.some((path) => isOwnCode(path) && !isInBuildFolder(path));
  return (path) => {
    const source = path.replace(/\.(?:d\.([cm]?)ts|([cm]?)js)$/, '.$1$2ts');
    if (source === path && isCodeFile(path)) return false;
    return (source !== path && all.has(source)) || (hasSources && isInBuildFolder(path));
  };
}
