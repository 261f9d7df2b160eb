// Adds tests to a question's file, and leaves every other character of it as it is.
import { isUtf8 } from 'node:buffer';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../../model/decode-text.js';
import { InputError, messageOf } from '../../model/problem.js';
import { type JsonObject, oneLine } from '../spec-text.js';

async function withTests(text: string, tests: JsonObject[]): Promise<string> {
  const { findNodeAtLocation, parseTree, stripComments } = await import('jsonc-parser');
  const root = parseTree(text.replace(/^\uFEFF/, ' '));
  const list = root && findNodeAtLocation(root, ['tests']);
  const last = list?.children?.at(-1);
  if (!list || !last) throw new Error('its "tests" have gone');
  const lastEnd = last.offset + last.length;
  // Comments, and perhaps a comma, between the last test and the closing bracket.
  const trailing = text.slice(lastEnd, list.offset + list.length - 1).trimEnd();
  const lineStart = /\r?\n[ \t]*$/.exec(text.slice(0, last.offset))?.[0];
  const gap = lineStart ?? (trailing.includes('//') ? '\n' : ' ');
  const comma = stripComments(trailing).includes(',') ? '' : ',';
  const added = tests.map((test) => gap + oneLine(test)).join(',');
  return text.slice(0, lastEnd) + comma + trailing + added + text.slice(lastEnd + trailing.length);
}

/** `file` is relative to the course. One in another encoding becomes UTF-8. */
export async function addTests(courseDir: string, file: string, tests: JsonObject[]): Promise<void> {
  try {
    const bytes = readFileSync(join(courseDir, file));
    const decoded = isUtf8(bytes) && !bytes.includes(0) ? undefined : decodeText(bytes);
    const text = decoded?.kind === 'text' ? decoded.text : bytes.toString();
    writeFileSync(join(courseDir, file), await withTests(text, tests));
  } catch (error) {
    const message = `No test could be added to this file (${messageOf(error)}). Run the audit without --fix to see them.`;
    throw new InputError([{ place: { file }, message }]);
  }
}
