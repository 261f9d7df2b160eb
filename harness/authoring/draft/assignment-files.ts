// Lays a drafted assignment out as the files of a course.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type JsonObject, specText } from '../spec-text.js';
import { TOOLS } from '../tools.js';
import type { Files } from '../write-files.js';
import type { DraftedAssignment, Target } from './draft.js';

/** Where the course may have the schemas: as `init` left them, installed, or in Seedmark's own source. */
const SCHEMA_FOLDERS = [TOOLS, 'node_modules/seedmark/dist/assets/course', 'harness/course/assets'];

export function assignmentFiles(
  { name, courseDir }: Target,
  { reference, settings, specs }: Pick<DraftedAssignment, 'reference' | 'settings' | 'specs'>,
): Files {
  const folder = SCHEMA_FOLDERS.find((one) => existsSync(join(courseDir, one, 'question.schema.json')));
  const file = (id: string, kind: string, spec: JsonObject): [string, string] => [
    `questions/${name}/${id}.json`,
    specText({ ...(folder && { $schema: `../../${folder}/${kind}.schema.json` }), ...spec }),
  ];
  return Object.fromEntries([
    ...Object.entries(reference).map(([path, content]) => [`reference/${name}/${path}`, content] as const),
    file('assignment', 'assignment', settings),
    ...[...specs].map(([id, spec]) => file(id, 'question', spec)),
  ]);
}
