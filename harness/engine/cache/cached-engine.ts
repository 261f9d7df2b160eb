import { digestOf } from '../../files/digest.js';
import { installedPackages } from '../../files/installed-packages.js';
import { withTypesPackages } from '../../files/types-package.js';
import { usesInstalledPackages } from '../../kinds/index.js';
import type { PrepareOptions } from '../../kinds/kind.js';
import { referenceFolderOf } from '../../kinds/project-files.js';
import type { Plan, PlannedQuestion } from '../../model/plan.js';
import type { Diagnostic, QuestionResult, Wall } from '../../model/results.js';
import type { Assignment } from '../../model/spec.js';
import type { Submission } from '../../model/submission.js';
import { commonWalls, type Engine, type Marking, type MarkRequest } from '../engine.js';
import { digestOfPackages, markingVersion } from './installed.js';
import type { Store } from './store.js';

/** What the store holds for one submission. */
interface StoredMarks {
  diagnostics: Diagnostic[];
  /** The newest come first. */
  answers: StoredAnswer[];
}

interface StoredAnswer {
  /** The question's digest. */
  digest: string;
  walls: Wall[];
  result: QuestionResult;
}

/** How many versions of the questions are stored, so that undoing an edit runs nothing again. */
const VERSIONS_KEPT = 3;

function isRepeatable({ result }: StoredAnswer): boolean {
  return result.status !== 'not-marked' && !result.unrepeatable;
}

/** A fault that spoils every question that was run may have spoilt the diagnostics too. */
function isSound({ answers }: StoredMarks): boolean {
  const run = answers.filter(({ result }) => result.status !== 'manual');
  return run.length === 0 || run.some(isRepeatable);
}

/** Keeps plans and results in a store, and asks another engine only for what the store lacks. */
export class CachedEngine implements Engine {
  readonly concurrency: number;

  /** With `requireIsolation`, a result that was computed without bubblewrap is not used. */
  constructor(
    private readonly inner: Engine,
    private readonly store: Store,
    private readonly requireIsolation = false,
  ) {
    this.concurrency = inner.concurrency;
  }

  /** The plan's digest is extended to what is installed, since that too can change every result. */
  async prepare(assignment: Assignment, options: PrepareOptions = {}): Promise<Plan> {
    // The course's folder is left out of the key, so that the course can move.
    const { courseDir, ...content } = assignment;
    const installed = [markingVersion(), digestOfPackages(withTypesPackages(content.packages, courseDir), courseDir)];
    if (usesInstalledPackages(assignment)) installed.push(installedPackages(referenceFolderOf(assignment)).digest);
    const key = digestOf('plan', installed, content, options);
    let plan = this.store.read<Plan>(key);
    if (!plan) {
      plan = await this.inner.prepare(assignment, options);
      this.store.write(key, plan);
    }
    const moved = plan.packageFolder !== undefined && { packageFolder: referenceFolderOf(assignment) };
    return { ...plan, ...moved, digest: digestOf(installed, assignment.name, plan.digest) };
  }

  /** The plan must come from this engine's `prepare`. */
  async mark(plan: Plan, submission: Submission, { questions: ids, signal }: MarkRequest = {}): Promise<Marking> {
    signal?.throwIfAborted();
    const key = digestOf('marks', plan.digest, submission.files, submission.refusal);
    const stored = this.store.read<StoredMarks>(key);
    const questions = plan.questions.filter(({ id }) => ids?.includes(id) ?? true);
    const lacking = questions.filter((question) => !this.usableAnswer(question, stored));
    const fresh = lacking.length > 0 ? await this.run(plan, submission, lacking, signal) : undefined;
    const answers = questions.map(
      (question) => this.usableAnswer(question, stored) ?? fresh!.answers[lacking.indexOf(question)]!,
    );

    if (fresh && isSound(fresh)) {
      const all = [...new Set([...answers, ...(stored?.answers ?? [])])].filter(isRepeatable);
      this.store.write(key, { ...fresh, answers: all.slice(0, VERSIONS_KEPT * plan.questions.length) });
    }
    return {
      diagnostics: (fresh && isSound(fresh) ? fresh : (stored ?? fresh))?.diagnostics ?? [],
      questions: answers.map(({ result }) => result),
      walls: commonWalls(answers.map(({ walls }) => walls)),
      cached: questions.length - lacking.length,
    };
  }

  async close(): Promise<void> {
    await this.inner.close();
    this.store.prune();
  }

  private usableAnswer(question: PlannedQuestion, stored?: StoredMarks): StoredAnswer | undefined {
    return stored?.answers.find(
      ({ digest, walls }) => digest === question.digest && (!this.requireIsolation || walls.includes('bubblewrap')),
    );
  }

  private async run(
    plan: Plan,
    submission: Submission,
    lacking: PlannedQuestion[],
    signal?: AbortSignal,
  ): Promise<StoredMarks> {
    const request = { questions: lacking.map(({ id }) => id), signal };
    const { diagnostics, walls, questions } = await this.inner.mark(plan, submission, request);
    // Ctrl-C may have killed a sandbox too, and the result of that must not be stored.
    signal?.throwIfAborted();
    return { diagnostics, answers: lacking.map(({ digest }, index) => ({ digest, walls, result: questions[index]! })) };
  }
}
