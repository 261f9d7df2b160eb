// Converts between a submission's files and the form in which requests carry them.
import type { SourceFile } from '../model/submission.js';
import type { Answer, Files } from './api.js';

export function textsOf(files: SourceFile[]): Files {
  return Object.fromEntries(files.filter(({ base64 }) => base64 === undefined).map(({ path, text }) => [path, text]));
}

export function answerOf(files: SourceFile[]): Answer {
  const binary = files.flatMap(({ path, base64 }): [string, string][] =>
    base64 === undefined ? [] : [[path, base64]],
  );
  return { files: textsOf(files), ...(binary.length > 0 && { binaryFiles: Object.fromEntries(binary) }) };
}

export const sourcesOf = ({ files }: Answer): SourceFile[] =>
  Object.entries(files).map(([path, text]) => ({ path, text }));
