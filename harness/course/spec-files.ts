import type { Problem } from '../model/problem.js';
import type { SourceFile } from '../model/submission.js';
import { readFolder } from './read-folder.js';
import { quote } from './wording.js';

/** Also the names that Notepad or an editor gives a JSON file, since to pass them over would lose a question. */
const SPEC_NAME = /^([^/]+)\.json(c|\.txt)?$/i;

const SETTINGS_ID = 'assignment';

export interface SpecFiles {
  settings?: SourceFile;
  /** By id, sorted. Undefined for a file that is not text. */
  questions: Map<string, SourceFile | undefined>;
}

/** The JSON files of `questions/<assignment>`, with paths relative to the course. */
export function readSpecFiles(courseDir: string, folder: string, problems: Problem[]): SpecFiles {
  const files = new Map<string, SourceFile | undefined>();
  for (const [name, content] of readFolder(courseDir, folder, problems, (path) => SPEC_NAME.test(path))) {
    const path = `${folder}/${name}`;
    const stem = name.replace(SPEC_NAME, '$1');
    const id = stem.toLowerCase() === SETTINGS_ID ? SETTINGS_ID : stem;
    const report = (message: string): void => void problems.push({ place: { file: path }, message });
    if (files.has(id)) report(`Another file of this folder is also called ${quote(id)}. Remove or rename one of them.`);
    else files.set(id, content.kind === 'text' ? { path, text: content.text } : undefined);
    if (content.kind === 'binary') report(`This is ${content.what}, not JSON. Save it as plain text.`);
  }
  const ids = [...files.keys()].filter((id) => id !== SETTINGS_ID).sort();
  return { settings: files.get(SETTINGS_ID), questions: new Map(ids.map((id) => [id, files.get(id)])) };
}
