// Turns an answer into the files that are marked: it is tidied as any submission is, and given what it uses of other answers.
import { type Compiler, TooComplexError } from '../compile/compiler.js';
import type { JoinTask } from '../compile/join-answers.js';
import { digestOf } from '../files/digest.js';
import { readSentFiles } from '../intake/read-submission.js';
import { kindOf } from '../kinds/index.js';
import { intakeOptions, type PlannedQuestion } from '../model/plan.js';
import { sourcesOf } from './answer.js';
import type { Answer } from './api.js';
import type { Attempts, Work } from './attempts.js';
import type { Drafts } from './drafts.js';
import type { ServedAssignment, ServedQuestion } from './served-assignment.js';

/** One person at one question. */
export interface Sitting {
  served: ServedAssignment;
  question: ServedQuestion;
  person: string;
}

/** As much of a sitting as the work depends on. */
interface WorkPlace {
  served: Pick<ServedAssignment, 'name' | 'plan'>;
  question: Pick<ServedQuestion, 'planned'>;
  person: string;
}

export const digestOfWork = ({ files, refusal }: Work): string => digestOf(files, refusal);

/** Whether every file is just as the student was given it. */
export function isUntouched({ served, question }: Sitting, { files }: Work): boolean {
  const given = [...question.starter, ...served.givenFiles];
  return files.every(({ path, text, base64 }) =>
    given.some((one) => one.path === path && one.text === text && one.base64 === base64),
  );
}

/** Reads the files as `grade` would read a folder that holds them. A zip among them is opened. */
export async function tidied(
  { plan }: Pick<ServedAssignment, 'plan'>,
  { files, binaryFiles = {} }: Answer,
): Promise<Work> {
  const sent = [
    ...Object.entries(files).map(([path, text]) => ({ path, bytes: Buffer.from(text) })),
    ...Object.entries(binaryFiles).map(([path, base64]) => ({ path, bytes: Buffer.from(base64, 'base64') })),
  ];
  return { ...(await readSentFiles(sent, intakeOptions(plan))), borrowed: [] };
}

function namesAskedBy({ need }: PlannedQuestion): string[] {
  return need?.subject ? [need.subject.name, ...need.subject.aliases] : [];
}

export class WorkBuilder {
  constructor(
    private readonly compiler: Compiler,
    private readonly attempts: Attempts,
    private readonly drafts: Drafts,
  ) {}

  /** For a stored attempt, give its id. Answers that came after it are then not used. */
  async build(sitting: WorkPlace, answer: Answer, attempt?: number): Promise<Work> {
    const { served, question } = sitting;
    const work = await tidied(served, answer);
    // A person can mark an answer that holds no code.
    if (work.refusal !== undefined && kindOf(question.planned).isMarkedByHand) {
      const written = sourcesOf(answer).filter(({ text }) => text.trim() !== '');
      if (written.length > 0) return { files: written, borrowed: [], notes: [] };
    }
    const others = served.plan.projectFiles || work.refusal !== undefined ? [] : this.otherAnswers(sitting, attempt);
    if (others.length === 0) return work;
    const task = {
      files: work.files,
      others,
      asked: namesAskedBy(question.planned),
      called: question.planned.need?.helpers.map(({ name }) => name) ?? [],
    };
    // Marking tells the student of code that is too complex to compile.
    const unjoined = (error: unknown): Promise<Work> =>
      error instanceof TooComplexError ? Promise.resolve(work) : Promise.reject(error);
    return { ...work, ...(await this.compiler.run('joinAnswers', task).catch(unjoined)) };
  }

  /** The last answer that was checked comes before a draft, since a draft may be half written. */
  private otherAnswers({ served, question, person }: WorkPlace, before?: number): JoinTask['others'] {
    const others = served.plan.questions.filter(({ id }) => id !== question.planned.id);
    const sources = [
      this.attempts.lastAnswers(served.name, person, before),
      this.drafts.byQuestion(served.name, person),
    ];
    return sources.flatMap((answers) =>
      others
        .filter(({ id }) => answers.has(id))
        .map((other) => ({ question: other.id, asked: namesAskedBy(other), files: sourcesOf(answers.get(other.id)!) })),
    );
  }
}
