// Prepares questions that are not on disk yet, just as `validate` will once they are.
import { readSpec } from '../../course/check-schema.js';
import { readQuestion } from '../../assignment/parse-assignment.js';
import { readSettings } from '../../course/read-settings.js';
import { ReferenceFolder } from '../../course/reference-folder.js';
import type { LocalEngine } from '../../engine/local-engine.js';
import type { Plan } from '../../model/plan.js';
import { InputError, type Problem } from '../../model/problem.js';
import type { SourceFile } from '../../model/submission.js';
import { type JsonObject, specText } from '../spec-text.js';

/** Questions by id. */
export type Specs = Map<string, JsonObject>;

/** Gives the plan of an assignment with these questions, or else its problems. */
export type DryRun = (questions: Specs) => Promise<Plan | Problem[]>;

export function createDryRun(
  engine: LocalEngine,
  { name, courseDir, files, settings }: { name: string; courseDir: string; files: SourceFile[]; settings: JsonObject },
): DryRun {
  const folder = new ReferenceFolder(
    `reference/${name}`,
    new Map(files.map(({ path, text }) => [path, { kind: 'text', text }])),
  );
  const fileOf = (id: string, spec: JsonObject): SourceFile => ({
    path: `questions/${name}/${id}.json`,
    text: specText(spec),
  });
  return async (specs) => {
    const problems: Problem[] = [];
    const read = readSettings(name, await readSpec('assignment', fileOf('assignment', settings), problems), folder);
    const questions = [];
    for (const [id, spec] of specs) {
      const json = await readSpec('question', fileOf(id, spec), problems);
      if (json) questions.push(readQuestion(id, json, folder));
    }
    if (problems.length > 0) return problems;
    return engine.prepare({ name, courseDir, ...read, questions, reference: folder.files }).catch((error: unknown) => {
      if (error instanceof InputError) return error.problems;
      throw error;
    });
  };
}
