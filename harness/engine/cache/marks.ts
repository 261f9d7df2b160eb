import type { PlannedQuestion } from '../../model/plan.js';
import type { Diagnostic, QuestionResult, Wall } from '../../model/results.js';
import type { Submission } from '../../model/submission.js';
import type { GradeOptions } from '../../batch/options.js';
import { commonWalls, type Done, type Pool } from '../pool.js';
import { digestOf } from '../../files/digest.js';
import type { Prepared } from './plans.js';
import type { Store } from './store.js';

/** What is known of one submission. */
interface Entry {
  diagnostics: Diagnostic[];
  /** The newest first. */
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

/** A fault that spoils every question that was run may have spoilt the diagnostics too. */
function isSound({ answers }: Entry): boolean {
  const run = answers.filter(({ result }) => result.status !== 'manual');
  return run.length === 0 || run.some(isRepeatable);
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
    const lacking = questions.filter((question) => !this.usableAnswer(question, stored));
    const fresh = lacking.length > 0 ? await this.run(submission, lacking) : undefined;
    const answers = questions.map(
      (question) => this.usableAnswer(question, stored) ?? fresh!.answers[lacking.indexOf(question)]!,
    );

    if (fresh && isSound(fresh)) {
      const all = [...new Set([...answers, ...(stored?.answers ?? [])])].filter(isRepeatable);
      this.store.write(key, { ...fresh, answers: all.slice(0, VERSIONS_KEPT * questions.length) });
    }
    return {
      diagnostics: (fresh && isSound(fresh) ? fresh : (stored ?? fresh!)).diagnostics,
      questions: answers.map(({ result }) => result),
      walls: commonWalls(answers.map(({ walls }) => walls)),
    };
  }

  private usableAnswer(question: PlannedQuestion, entry?: Entry): Answer | undefined {
    return entry?.answers.find(
      ({ digest, walls }) =>
        digest === question.digest && (!this.options.requireIsolation || walls.includes('bubblewrap')),
    );
  }

  private async run(submission: Submission, questions: PlannedQuestion[]): Promise<Entry> {
    this.questionsRun += questions.length;
    const {
      diagnostics,
      walls,
      questions: results,
    } = await this.pool.mark(
      this.prepared.plan,
      submission,
      questions.map(({ id }) => id),
    );
    // Ctrl-C may reach the sandboxes too, and what it does to them is no result.
    this.options.signal?.throwIfAborted();
    return { diagnostics, answers: questions.map(({ digest }, index) => ({ digest, walls, result: results[index]! })) };
  }
}
