import { codeUnitOrder } from '../model/code-unit-order.js';
import { nearest } from '../model/nearest.js';
import type { HandInFacts } from '../model/submission.js';

export type Person = Pick<HandInFacts, 'otherIds'> & { id: string };

export function byId(a: Person, b: Person): number {
  return codeUnitOrder(a.id, b.id);
}

const folded = (id: string): string => id.normalize('NFC').toLowerCase();

/** Finds students by the ids that people type: in another letter case, or one of the student's other ids. */
export class StudentDirectory<Student extends Person> {
  private readonly byId: Map<string, Student>;
  private readonly byAnyId = new Map<string, Set<Student>>();

  constructor(students: Student[]) {
    this.byId = new Map(students.map((student) => [student.id, student]));
    for (const student of this.byId.values()) {
      for (const id of [student.id, ...(student.otherIds ?? [])].map(folded)) {
        this.byAnyId.set(id, (this.byAnyId.get(id) ?? new Set<Student>()).add(student));
      }
    }
  }

  /** Finds nobody if the id could mean two students. */
  find(id: string): Student | undefined {
    const matches = this.matches(id);
    return this.byId.get(id) ?? (matches.length === 1 ? matches[0] : undefined);
  }

  /** Why `find` found nobody, and whom the id may stand for. */
  whyNot(id: string, where: string): string {
    const matches = this.matches(id).map((student) => student.id);
    if (matches.length > 1)
      return `"${id}" could be any of the students ${matches.join(', ')}. Write one of these ids.`;
    const ids = [...this.byId.keys()];
    // A spreadsheet drops an id's leading zeros.
    const meant = ids.find((known) => known.replace(/^0+/, '') === id) ?? nearest(id, ids);
    return `There is no student "${id}" in ${where}.${meant === undefined ? '' : ` Did you mean "${meant}"?`}`;
  }

  private matches(id: string): Student[] {
    return [...(this.byAnyId.get(folded(id)) ?? [])];
  }
}
