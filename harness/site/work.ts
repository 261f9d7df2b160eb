// Turns an answer into the files that are marked: it is tidied as any submission is, and given what it uses of other answers.
import type { Compiler } from '../compile/compiler.js';
import type { BorrowedCode } from '../compile/join-answers.js';
import { readSentFiles } from '../intake/read-submission.js';
import { kindOf } from '../kinds/index.js';
import { intakeOptions } from '../model/plan.js';
import type { SourceFile, Submission } from '../model/submission.js';
import type { Answer, Files } from './api.js';
import type { Attempts } from './attempts.js';
import type { Drafts } from './drafts.js';
import type { ServedAssignment, ServedQuestion } from './served-assignment.js';

export interface Work extends Omit<Submission, 'id'> {
  /** The code of other answers that stands at the top of the files. */
  borrowed: BorrowedCode[];
  /** Files that were renamed or left out. */
  notes: string[];
}

/** One person at one question. */
export interface Sitting {
  served: ServedAssignment;
  question: ServedQuestion;
  person: string;
}

export function textsOf(files: SourceFile[]): Files {
  return Object.fromEntries(files.filter(({ base64 }) => base64 === undefined).map(({ path, text }) => [path, text]));
}

export function answerOf(files: SourceFile[]): Answer {
  const binary = files.flatMap(({ path, base64 }): [string, string][] =>
    base64 === undefined ? [] : [[path, base64]],
  );
  return { files: textsOf(files), ...(binary.length > 0 && { binaryFiles: Object.fromEntries(binary) }) };
}

const sourcesOf = ({ files }: Answer): SourceFile[] => Object.entries(files).map(([path, text]) => ({ path, text }));

/** Reads the files as `grade` would read a folder that holds them. A zip among them is opened. */
export async function tidied({ plan }: ServedAssignment, { files, binaryFiles = {} }: Answer): Promise<Work> {
  const sent = [
    ...Object.entries(files).map(([path, text]) => ({ path, bytes: Buffer.from(text) })),
    ...Object.entries(binaryFiles).map(([path, base64]) => ({ path, bytes: Buffer.from(base64, 'base64') })),
  ];
  return { ...(await readSentFiles(sent, intakeOptions(plan))), borrowed: [] };
}

export class WorkBuilder {
  constructor(
    private readonly compiler: Compiler,
    private readonly attempts: Attempts,
    private readonly drafts: Drafts,
  ) {}

  async build(sitting: Sitting, answer: Answer): Promise<Work> {
    const { served, question } = sitting;
    const work = await tidied(served, answer);
    // A person can mark an answer that holds no code.
    if (work.refusal !== undefined && kindOf(question.planned).isMarkedByHand) {
      const written = sourcesOf(answer).filter(({ text }) => text.trim() !== '');
      if (written.length > 0) return { files: written, borrowed: [], notes: [] };
    }
    const others = served.plan.projectFiles || work.refusal !== undefined ? [] : this.otherAnswers(sitting);
    if (others.length === 0) return work;
    const { need } = question.planned;
    const task = {
      files: work.files,
      others,
      own: need?.subject ? [need.subject.name, ...need.subject.aliases] : [],
      called: need?.helpers.map(({ name }) => name) ?? [],
    };
    return { ...work, ...(await this.compiler.run('joinAnswers', task)) };
  }

  /** The last answer that was checked comes before a draft, since a draft may be half written. */
  private otherAnswers({ served, question, person }: Sitting): { question: string; files: SourceFile[] }[] {
    const checked = this.attempts.lastAnswers(served.name, person);
    const others = served.questions.map(({ id }) => id).filter((id) => id !== question.id);
    const listed = (answerTo: (id: string) => Answer | undefined): { question: string; files: SourceFile[] }[] =>
      others.flatMap((id) => {
        const answer = answerTo(id);
        return answer ? { question: id, files: sourcesOf(answer) } : [];
      });
    const drafts = served.sharesFiles ? [] : listed((id) => this.drafts.find(served, person, id));
    return [...listed((id) => checked.get(id)), ...drafts];
  }
}
