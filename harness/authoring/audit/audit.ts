import { resolve } from 'node:path';
import { listAssignments, readAssignment } from '../../assignment/read-assignment.js';
import { append, editSpec } from '../../course/edit-spec.js';
import { type LocalEngine, withEngine } from '../../engine/local-engine.js';
import type { Audit, QuestionAudit } from '../../model/audit.js';
import { InputError, messageOf } from '../../model/problem.js';
import { type JsonObject, oneLine } from '../spec-text.js';
import { measure } from './measure.js';

export interface AuditOptions {
  /** The course's folder. Default: the current one. */
  course?: string;
  /** Default: all of them. */
  assignment?: string;
  /** Adds the tests that expose survivors to the questions' files. The figures are then those after adding them. */
  fix?: boolean;
}

/** A new fixed test changes what inferred tests draw, which can let another mutant through. */
const MOST_FIXES = 3;

/** Adds tests to a question's file, relative to the course. The rest of its text is kept, and is saved as UTF-8. */
export async function addTests(courseDir: string, file: string, tests: JsonObject[]): Promise<void> {
  try {
    await editSpec(courseDir, file, (text) => append(text, ['tests'], () => tests.map(oneLine)));
  } catch (error) {
    const message = `No test could be added to this file (${messageOf(error)}). Run the audit without --fix to see them.`;
    throw new InputError([{ place: { file }, message }]);
  }
}

function offeredTests({ survivors }: QuestionAudit): JsonObject[] {
  return [
    ...new Map(
      survivors.flatMap(({ test, mayBeUnfair }) => (test && !mayBeUnfair ? [[oneLine(test), test]] : [])),
    ).values(),
  ];
}

async function auditOne(engine: LocalEngine, course: string, name: string, fix: boolean): Promise<Audit> {
  const added = new Map<string, JsonObject[]>();
  for (let fixes = 0; ; fixes++) {
    const assignment = await readAssignment(course, name);
    const found = await measure(engine, assignment);
    const offers = new Map(found.questions.map((question) => [question.id, offeredTests(question)]));
    if (!fix || fixes === MOST_FIXES || [...offers.values()].flat().length === 0) {
      return { ...found, questions: found.questions.map((one) => ({ ...one, added: added.get(one.id) ?? [] })) };
    }
    for (const { id, place } of assignment.questions) {
      const tests = offers.get(id) ?? [];
      if (tests.length > 0) await addTests(course, place.file, tests);
      added.set(id, [...(added.get(id) ?? []), ...tests]);
    }
  }
}

/** Plants bugs in the reference, and measures how many of them the tests catch. */
export async function audit({ course = '.', assignment, fix = false }: AuditOptions = {}): Promise<Audit[]> {
  const folder = resolve(course);
  const names = assignment === undefined ? await listAssignments(folder) : [assignment];
  return withEngine(async (engine) => {
    engine.warmUp();
    const audits: Audit[] = [];
    for (const name of names) audits.push(await auditOne(engine, folder, name, fix));
    return audits;
  });
}
