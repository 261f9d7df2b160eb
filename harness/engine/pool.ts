import type { Marker } from './marker.js';
import type { Plan } from '../model/plan.js';
import type { MarkedSubmission, Wall } from '../model/results.js';
import type { Submission } from '../model/submission.js';

/** A marked submission, with the walls that stood while it ran. */
export interface Done extends MarkedSubmission {
  walls: Wall[];
}

/** Where submissions are marked: on this machine, or by the workers of a queue. */
export interface Pool {
  /** How many submissions should be under way at once to keep it busy. */
  width: number;
  /** Never rejects: a fault gives `not-marked`. */
  mark(plan: Plan, submission: Submission, questions: string[]): Promise<Done>;
}

export function localPool(marker: Marker, jobs: number): Pool {
  return {
    // While some run, the next ones are compiled.
    width: 2 * jobs,
    async mark(plan, submission, questions) {
      const marked = await marker.mark(plan, submission, { questions });
      // Where no sandbox starts, the questions say so.
      return { ...marked, walls: await marker.walls().catch(() => []) };
    },
  };
}

/** The walls that stood every time. An empty list is that of a submission that never ran. */
export function commonWalls(lists: Wall[][]): Wall[] {
  const ran = lists.filter((list) => list.length > 0);
  return (ran[0] ?? []).filter((wall) => ran.every((list) => list.includes(wall)));
}
