import { resolve, sep } from 'node:path';
import { CachedEngine } from '../../engine/cache/cached-engine.js';
import { openStore } from '../../engine/cache/store.js';
import type { Engine } from '../../engine/engine.js';
import { LocalEngine } from '../../engine/local-engine.js';
import { readKit } from '../../files/kit.js';
import { readSubmission } from '../../intake/read-submission.js';
import { kindOf, missingProgram } from '../../kinds/index.js';
import { intakeOptions, type Plan } from '../../model/plan.js';
import { InputError, SystemError } from '../../model/problem.js';
import type { MarkedSubmission, PrecheckResult } from '../../model/results.js';
import { cacheFolder } from '../locations.js';
import { chooseAssignment, unknownQuestion } from './choose-assignment.js';

export interface PrecheckOptions {
  /** The student's file or folder. */
  path: string;
  /** A course's folder, or a kit. Default: the current folder. */
  course?: string;
  /** Needed only where neither the question nor the file's name tells it. */
  assignment?: string;
  /** Default: all of them. */
  question?: string;
}

/** Keeps the engine and the examples' plan, so that each check after the first is quick. */
export interface Prechecker {
  check(): Promise<PrecheckResult>;
  close(): Promise<void>;
}

function fromKit(plan: Plan, { assignment, question }: PrecheckOptions): Plan {
  if (assignment !== undefined && assignment !== plan.assignment) {
    throw new InputError(
      `This folder is for the assignment "${plan.assignment}", not "${assignment}". Leave out --assignment.`,
    );
  }
  if (question === undefined) return plan;
  const questions = plan.questions.filter(({ id }) => id === question);
  if (questions.length === 0)
    throw unknownQuestion(
      question,
      plan.questions.map(({ id }) => id),
    );
  return { ...plan, questions };
}

async function examplesFor(options: PrecheckOptions, engine: Engine): Promise<Plan> {
  const { path, course = '.', question } = options;
  const kit = readKit(course);
  if (kit) return fromKit(kit.plan, options);
  const names = async (): Promise<string[]> => {
    const { files } = await readSubmission(path, { expectedFiles: [] });
    return [...resolve(path).split(sep).reverse(), ...files.map((file) => file.path)];
  };
  const assignment = await chooseAssignment(resolve(course), { ...options, names });
  const store = openStore(cacheFolder(resolve(course)));
  const wanted = {
    questions: question === undefined ? undefined : [question],
    withoutBugs: true,
    withoutWarnings: true,
  };
  const plan = await new CachedEngine(engine, store).prepare(assignment, wanted);
  store.prune();
  return { ...plan, questions: plan.questions.map((one) => kindOf(one).examples(one)), warnings: [] };
}

/** A fault of a question or of Seedmark must not look like the student's failure, nor like a pass. */
function refuseFaults({ questions }: MarkedSubmission): void {
  for (const { id, fault } of questions) {
    if (fault?.of === 'seedmark') throw new SystemError(`"${id}" could not be checked: ${fault.detail}`);
    if (fault)
      throw new InputError(
        `"${id}" could not be checked, through a fault of the question. Tell your instructor: ${fault.detail}`,
      );
  }
}

function hiddenCasesOf({ questions }: Plan): PrecheckResult['hiddenCases'] {
  if (questions.every(({ casesLeftOut }) => casesLeftOut === undefined)) return undefined;
  return Object.fromEntries(questions.map((one) => [one.id, one.casesLeftOut ?? one.testsLeftOut ?? 0]));
}

export function openPrechecker(options: PrecheckOptions, spares?: number): Prechecker {
  const engine = new LocalEngine({ jobs: 1, spares });
  let examples: Promise<Plan> | undefined;
  return {
    async check() {
      engine.pools.compiler.warmUp();
      const plan = await (examples ??= examplesFor(options, engine));
      const missing = missingProgram(plan);
      if (missing) throw new InputError(missing);
      const submission = await readSubmission(options.path, intakeOptions(plan));
      // The sandbox starts while the code is compiled. Any sooner, it would take a core from the compiler.
      engine.warmUp();
      const { walls: _, ...marked } = await engine.mark(plan, submission);
      refuseFaults(marked);
      const { refusal } = submission;
      return {
        assignment: plan.assignment,
        passed: marked.questions.every(
          ({ status, decidedAtMarking }) => status === 'correct' || status === 'manual' || decidedAtMarking,
        ),
        ...(refusal !== undefined && { refusal }),
        ...marked,
        hiddenTests: Object.fromEntries(plan.questions.map((one) => [one.id, one.testsLeftOut ?? 0])),
        hiddenCases: hiddenCasesOf(plan),
      };
    },
    close: () => engine.close(),
  };
}

/** Runs the examples of one question, or of all, on a student's work. */
export async function precheck(options: PrecheckOptions): Promise<PrecheckResult> {
  const prechecker = openPrechecker(options, 0);
  try {
    return await prechecker.check();
  } finally {
    await prechecker.close();
  }
}
