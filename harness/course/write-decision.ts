// Writes the decision on a dispute into a question's file.
import { InputError } from '../model/problem.js';
import { fileErrorCause } from '../files/read-given-file.js';
import type { DropCondition, TestedQuestion } from '../model/spec.js';
import { append, editSpec } from './edit-spec.js';

async function write(
  courseDir: string,
  { place: { file } }: TestedQuestion,
  change: (text: string) => Promise<string>,
): Promise<void> {
  await editSpec(courseDir, file, change).catch((error: unknown) => {
    const message = `The decision cannot be written to this file: ${fileErrorCause(error)}. Make it writable, and try again.`;
    throw new InputError([{ place: { file }, message }]);
  });
}

/** `entries` are the indexes of random tests in the question's `tests`. */
export function keepFailures(courseDir: string, question: TestedQuestion, entries: number[]): Promise<void> {
  return write(courseDir, question, async (text) => {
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
  const items = conditions.map((condition) => JSON.stringify(condition, null, 1).replace(/\n */g, ' '));
  const field = (gap: string): string => {
    if (gap === ' ' || items.length === 1) return `"drop": [${items.join(', ')}]`;
    const indent = gap.replace(/^\r?\n/, '');
    return `"drop": [${items.map((item) => gap + indent + item).join(',')}${gap}]`;
  };
  return write(courseDir, question, (text) =>
    question.drop ? append(text, ['drop'], () => items) : append(text, [], (gap) => [field(gap)]),
  );
}
