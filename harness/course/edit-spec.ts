// Changes a spec's file, and leaves every other character of it as it is.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { JSONPath } from 'jsonc-parser';
import { decodeBytes } from '../files/decode-text.js';
import type { RubricItem } from '../model/hand-marking.js';
import { InputError } from '../model/problem.js';
import { fileErrorCause } from '../files/read-given-file.js';
import type { DropCondition, Question, TestedQuestion } from '../model/spec.js';

/** `file` is relative to the course. One in another encoding becomes UTF-8. */
export async function editSpec(
  courseDir: string,
  file: string,
  change: (text: string) => Promise<string>,
): Promise<void> {
  const bytes = await readFile(join(courseDir, file));
  const bom = bytes.toString('utf8', 0, 3) === '\uFEFF' ? '\uFEFF' : '';
  await writeFile(join(courseDir, file), bom + (await change(decodeBytes(bytes))));
}

/**
 * Adds items to the list, or fields to the object, at `path`. `write` is given the white space that stands before
 * each of them. jsonc-parser's `modify` would format the line again, and move a comment that follows the last item.
 */
export async function append(text: string, path: JSONPath, write: (gap: string) => string[]): Promise<string> {
  const { findNodeAtLocation, parseTree, stripComments } = await import('jsonc-parser');
  const root = parseTree(text);
  const container = root && findNodeAtLocation(root, path);
  if (!container?.children) throw new Error(`its "${path[0]}" have gone`);
  const last = container.children.at(-1);
  const lastEnd = last ? last.offset + last.length : container.offset + 1;
  // Comments, and perhaps a comma, between the last item and the closing bracket.
  const trailing = text.slice(lastEnd, container.offset + container.length - 1).trimEnd();
  const lineStart = last && /\r?\n[ \t]*$/.exec(text.slice(0, last.offset))?.[0];
  const gap = lineStart ?? (trailing.includes('//') ? '\n' : ' ');
  const comma = !last || stripComments(trailing).includes(',') ? '' : ',';
  const added = write(gap)
    .map((item) => gap + item)
    .join(',');
  return text.slice(0, lastEnd) + comma + trailing + added + text.slice(lastEnd + trailing.length);
}

const onOneLine = (value: object): string => JSON.stringify(value, null, 1).replace(/\n */g, ' ');
const indentOf = (gap: string): string => /\n([ \t]*)$/.exec(gap)?.[1] ?? '';

/** Writes a decision of staff into the question's file. */
async function writeDecision(
  courseDir: string,
  { place: { file } }: Question,
  change: (text: string) => Promise<string>,
): Promise<void> {
  await editSpec(courseDir, file, change).catch((error: unknown) => {
    const message = `The decision cannot be written to this file: ${fileErrorCause(error)}. Make it writable, and try again.`;
    throw new InputError([{ place: { file }, message }]);
  });
}

/** `entries` are the indexes of random tests in the question's `tests`. */
export function keepFailures(courseDir: string, question: TestedQuestion, entries: number[]): Promise<void> {
  return writeDecision(courseDir, question, async (text) => {
    const { applyEdits, modify } = await import('jsonc-parser');
    for (const entry of entries) {
      const path = ['tests', entry, 'random'];
      text =
        'keep' in question.tests[entry]!
          ? applyEdits(text, modify(text, [...path, 'keep'], true, {}))
          : await append(text, path, () => ['"keep": true']);
    }
    return text;
  });
}

export function addDropped(courseDir: string, question: TestedQuestion, conditions: DropCondition[]): Promise<void> {
  const items = conditions.map(onOneLine);
  const field = (gap: string): string => {
    if (gap === ' ' || items.length === 1) return `"drop": [${items.join(', ')}]`;
    return `"drop": [${items.map((item) => gap + indentOf(gap) + item).join(',')}${gap}]`;
  };
  return writeDecision(courseDir, question, (text) =>
    question.drop ? append(text, ['drop'], () => items) : append(text, [], (gap) => [field(gap)]),
  );
}

/** Changes the text and the marks of the rubric's item with that id, or adds the item. */
export function saveRubricItem(courseDir: string, question: Question, item: RubricItem): Promise<void> {
  return writeDecision(courseDir, question, async (text) => {
    const { applyEdits, modify, parse } = await import('jsonc-parser');
    const { rubric } = parse(text) as { rubric?: RubricItem[] };
    const index = rubric?.findIndex(({ id }) => id === item.id) ?? -1;
    if (index >= 0) {
      const worded = applyEdits(text, modify(text, ['rubric', index, 'text'], item.text, {}));
      return applyEdits(worded, modify(worded, ['rubric', index, 'marks'], item.marks, {}));
    }
    if (rubric) return append(text, ['rubric'], () => [onOneLine(item)]);
    return append(text, [], (gap) => [`"rubric": [${gap}${indentOf(gap)}${onOneLine(item)}${gap}]`]);
  });
}
