// Adds tests to a question's file, and leaves every other character of it as it is.
import { append, editSpec } from '../../course/edit-spec.js';
import { InputError, messageOf } from '../../model/problem.js';
import { type JsonObject, oneLine } from '../spec-text.js';

/** `file` is relative to the course. One in another encoding becomes UTF-8. */
export async function addTests(courseDir: string, file: string, tests: JsonObject[]): Promise<void> {
  try {
    await editSpec(courseDir, file, (text) => append(text, ['tests'], () => tests.map(oneLine)));
  } catch (error) {
    const message = `No test could be added to this file (${messageOf(error)}). Run the audit without --fix to see them.`;
    throw new InputError([{ place: { file }, message }]);
  }
}
