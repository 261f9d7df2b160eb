// What `similarity` finds. It is for staff alone, and no mark depends on it.
import type { SourceFile } from './submission.js';

/** A top-level statement, or a member of a class, of one student. */
export interface Passage {
  file: string;
  firstLine: number;
  lines: string[];
  /** The numbers of the lines that the other student has too. */
  matchingLines: number[];
}

export interface SimilarPair {
  students: [{ id: string; name?: string }, { id: string; name?: string }];
  /** From 0 to 1: how much of their own code they share, where rare code counts for more. */
  score: number;
  /** The strongest first. */
  matches: [Passage, Passage][];
}

export interface Similarity {
  assignment: string;
  title: string;
  /** How many students handed in code of their own. */
  compared: number;
  /** The most alike first. */
  pairs: SimilarPair[];
  /** The whole of the files that were compared, for the students of the pairs. */
  code?: { id: string; files: SourceFile[] }[];
  /** What was left out, and why. */
  notices: string[];
}
