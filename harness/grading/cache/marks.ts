import type { Diagnostic, QuestionResult, Wall } from '../../model/results.js';
import type { Submission } from '../../model/submission.js';
import type { GradeOptions } from '../options.js';
import { commonWalls, type Done, type Pool } from '../pool.js';
import { digestOf } from './digest.js';
import type { Prepared } from './plans.js';
import type { Store } from './store.js';

/** All that is known of one submission. */
interface Entry {
  diagnostics: Diagnostic[];
  /** The current questions first, then earlier versions of them. */
  answers: Answer[];
}

interface Answer {
  /** The question's digest. */
  digest: string;
  walls: Wall[];
  result: QuestionResult;
}

/** How many versions of the questions an entry holds, so that undoing an edit costs nothing. */
const VERSIONS_KEPT = 3;

function isRepeatable({ result }: Answer): boolean {
  return result.status !== 'not-marked' && !result.unrepeatable;
}

/** Marks submissions against one plan. It runs only what the store lacks, and identical submissions only once. */
export class CachedMarks {
  /** How many questions had to be run, over all submissions. */
  questionsRun = 0;
  private readonly started = new Map<string, Promise<Done>>();

  constructor(
    private readonly prepared: Prepared,
    private readonly pool: Pool,
    private readonly store: Store,
    private readonly options: Pick<GradeOptions, 'requireIsolation' | 'signal'>,
  ) {}

  mark(submission: Submission): Promise<Done> {
    const key = digestOf('marks', this.prepared.basis, submission.files, submission.refusal);
    if (!this.started.has(key)) this.started.set(key, this.complete(key, submission));
    return this.started.get(key)!;
  }

  private async complete(key: string, submission: Submission): Promise<Done> {
    const { questions } = this.prepared.plan;
    const stored = this.store.read<Entry>(key);
    const usable = (stored?.answers ?? []).filter(
      ({ walls }) => !this.options.requireIsolation || walls.includes('bubblewrap'),
    );
    const known = questions.map(({ id, digest }) =>
      usable.find((each) => each.digest === digest && each.result.id === id),
    );

    const lacking = questions.filter((_, index) => !known[index]).map(({ id }) => id);
    const fresh = stored && lacking.length === 0 ? undefined : await this.run(submission, lacking);
    const answers = questions.map(({ id, digest }, index): Answer => {
      return known[index] ?? { digest, walls: fresh!.walls, result: fresh!.questions.find((each) => each.id === id)! };
    });

    // A fault that spoils a question may have spoilt the diagnostics too, so those of a sound run are preferred.
    const { diagnostics } = stored ?? fresh!;
    if (fresh) this.keep(key, { diagnostics, answers: [...answers, ...usable] }, answers);
    return {
      diagnostics,
      questions: answers.map(({ result }) => result),
      walls: commonWalls(answers.map(({ walls }) => walls)),
    };
  }

  private async run(submission: Submission, questions: string[]): Promise<Done> {
    this.questionsRun += questions.length;
    const done = await this.pool.mark(this.prepared.plan, submission, questions);
    // Ctrl-C reaches the sandboxes too, and what it does to them is no result.
    this.options.signal?.throwIfAborted();
    return done;
  }

  private keep(key: string, { diagnostics, answers }: Entry, current: Answer[]): void {
    const kept = [...new Set(answers)].filter(isRepeatable).slice(0, VERSIONS_KEPT * current.length);
    if (kept.some(({ result }) => result.status !== 'manual')) this.store.write(key, { diagnostics, answers: kept });
  }
}
