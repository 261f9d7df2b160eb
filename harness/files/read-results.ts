import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeText } from './decode-text.js';
import { plainLine } from '../model/plain-text.js';
import { InputError, messageOf } from '../model/problem.js';
import type { Results } from '../model/results.js';
import { schemaErrors } from './schema-errors.js';

const FORMAT_VERSION: Results['formatVersion'] = 1;
/** A JavaScript string cannot be much longer than this. */
const MOST_MEGABYTES = 500;
const WAY_OUT = 'Run "seedmark grade" to write it again.';

/** The results that `grade` left in a folder. Given an assignment's name, it refuses the results of another. */
export async function readResults(dir: string, assignment?: string): Promise<Results> {
  const file = join(dir, 'results.json');
  const refuse = (message: string): InputError => new InputError([{ place: { file }, message }]);
  let results: Results | null;
  try {
    if ((await stat(file)).size > MOST_MEGABYTES * 1e6) throw new Error(`it is over ${MOST_MEGABYTES} MB`);
    // An editor or a shell may have saved the file again, with a BOM or as UTF-16.
    const decoded = decodeText(await readFile(file));
    if (decoded.kind === 'binary') throw new Error(`it is ${decoded.what}`);
    results = JSON.parse(decoded.text) as Results | null;
  } catch (error) {
    throw refuse(whyUnread(error));
  }
  if (typeof results?.formatVersion === 'number' && results.formatVersion > FORMAT_VERSION) {
    throw refuse(`A later Seedmark wrote this file, in format ${results.formatVersion}. Update Seedmark to read it.`);
  }
  const field = firstInvalidField(results);
  if (!results || field !== undefined) {
    throw refuse(`This file is damaged, or is not Seedmark's: ${field} is missing or of the wrong type. ${WAY_OUT}`);
  }
  if (assignment !== undefined && assignment !== results.assignment) {
    throw refuse(
      `These are the results of "${plainLine(results.assignment)}", and not of "${assignment}". Check the name and --results.`,
    );
  }
  return results;
}

/** The path of a field that the schema refuses, such as `students[0].mark`. */
function firstInvalidField(results: unknown): string | undefined {
  const [error] = schemaErrors('results', results);
  if (!error) return undefined;
  const pointer = error.instancePath + (error.keyword === 'required' ? `/${error.params.missingProperty}` : '');
  const path = pointer.replace(/\/(\d+)/g, '[$1]').replaceAll('/', '.');
  return path.slice(1) || 'the top level';
}

function whyUnread(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT')
    return 'There are no results here. Run "seedmark grade" first, or name their folder with --results.';
  if (code === 'ENOTDIR') return 'This path leads through a file. Name the folder that holds results.json.';
  const cause = plainLine(messageOf(error));
  return `${error instanceof SyntaxError ? 'This file is damaged' : 'This file cannot be read'} (${cause}). ${WAY_OUT}`;
}
