// The first step of Gradescope's run_autograder. It marks <root>/submission against the course in <root>/source, and
// writes Seedmark's results.json and the record of attempts into a folder. Usage: node <this file> <root> <folder>
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readAssignment } from '../../assignment/read-assignment.js';
import type { Engine } from '../../engine/engine.js';
import { withEngine } from '../../engine/local-engine.js';
import { readSubmission } from '../../intake/read-submission.js';
import { kindOf } from '../../kinds/index.js';
import { plainLine } from '../../model/plain-text.js';
import { intakeOptions } from '../../model/plan.js';
import { InputError, messageOf } from '../../model/problem.js';
import { type Results, totalMark } from '../../model/results.js';
import type { Assignment } from '../../model/spec.js';
import { markClass } from '../mark-class.js';
import { applyHistory, recordOf } from './apply-history.js';
import { type AttemptRecord, readMetadata } from './metadata.js';

/** Gradescope's default container has 768 MB and half a core. */
const JOBS = 1;

async function markAlone(engine: Engine, assignment: Assignment, path: string, release: boolean): Promise<Results> {
  const plan = await engine.prepare(assignment);
  const handIns = [await readSubmission(path, intakeOptions(plan))];
  const task = { assignment, plan, handIns, submissions: path, layout: 'Gradescope', outDir: '' };
  return (await markClass({ ...task, notices: [], overrides: new Map() }, engine, { release })).results;
}

async function run(root: string, out: string): Promise<void> {
  const course = join(root, 'source');
  const { config } = JSON.parse(await readFile(join(course, 'package.json'), 'utf8')) as {
    config: { assignment: string; release: boolean };
  };
  const metadata = await readMetadata(join(root, 'submission_metadata.json'));
  const assignment = await readAssignment(course, config.assignment);
  // Staff mark manual questions in Gradescope. With them there would be no total, and so no late penalty.
  const questions = assignment.questions.filter((question) => !kindOf(question).isMarkedByHand);
  const results = await withEngine(
    (engine) => markAlone(engine, { ...assignment, questions }, join(root, 'submission'), config.release),
    { jobs: JOBS },
  );
  const student = results.students[0]!;
  // Gradescope shows this output to staff alone, and keeps none of our files.
  for (const { id, fault } of student.questions) if (fault) console.error(plainLine(`${id}: ${fault.detail}`));

  const record: AttemptRecord = { seedmarkAttempts: [...metadata.recorded, recordOf(student, metadata.handedInAt)] };
  const students = [applyHistory(student, totalMark(questions.map(({ marks }) => marks))!, metadata, assignment)];
  await mkdir(out, { recursive: true });
  await writeFile(join(out, 'results.json'), JSON.stringify({ ...results, students }));
  await writeFile(join(out, 'record.json'), JSON.stringify(record));
}

const [root = '/autograder', out = 'marked'] = process.argv.slice(2);
await run(root, out).catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = error instanceof InputError ? 2 : 3;
});
