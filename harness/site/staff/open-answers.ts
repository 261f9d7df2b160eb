// Which answer each marker has open, so that two of them are not sent to the same one.
import type { Person } from '../api.js';
import type { Subject } from './changes.js';

/** An open page asks for its answer again well within this time. */
const OPEN_FOR_MS = 90_000;

const keyOf = ({ assignment, question, student }: Subject): string => JSON.stringify([assignment, question, student]);

export class OpenAnswers {
  /** By the marker's id. */
  private readonly open = new Map<string, { answer: string; name: string; until: number }>();

  note(subject: Subject, { id, name = id }: Person): void {
    this.open.set(id, { answer: keyOf(subject), name, until: Date.now() + OPEN_FOR_MS });
  }

  /** The names of the other markers who have the answer open. */
  others(subject: Subject, asker: Person): string[] {
    return [...this.open]
      .filter(([id, { answer, until }]) => id !== asker.id && answer === keyOf(subject) && until > Date.now())
      .map(([, { name }]) => name);
  }
}
