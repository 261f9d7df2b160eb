// The bodies of the staff's requests and answers. The pages import this file too, so it holds only types.
import type { HandMarking, RubricItem } from '../../model/hand-marking.js';
import type { Adjustment, QuestionResult } from '../../model/results.js';
import type { Zoned } from '../../model/time.js';
import type { Appeal, Files } from '../api.js';

/** Where a class's work comes from: the site's attempts, or the download that `grade` last marked. */
export type Source = 'site' | 'download';

export interface Release {
  /** Whether students see the marks that were given by hand, with their comments. */
  handMarks: boolean;
  hiddenTests: boolean;
}

/** A mark or a due time of null takes an earlier change back. */
export type ChangeDetail =
  /** `work` is a digest of the files that the marker saw. */
  | { kind: 'marking'; marking: HandMarking; work: string }
  | { kind: 'override'; mark: number | null; comment?: string }
  | { kind: 'extension'; due: string | null }
  | { kind: 'reply'; text: string }
  | { kind: 'rubric'; before?: RubricItem; after: RubricItem }
  | ({ kind: 'release' } & Release)
  | { kind: 'regrade'; keepHigher?: boolean }
  | { kind: 'regraded'; outcome: string };

export type ChangeKind = ChangeDetail['kind'];

/** One thing that staff did. `student` and `question` are empty where it is not about one. */
export type Change<Kind extends ChangeKind = ChangeKind> = Extract<ChangeDetail, { kind: Kind }> & {
  id: number;
  student: string;
  question: string;
  /** The name of whoever made it, or their id. */
  by: string;
  at: string;
  /** Students never see it. */
  why: string;
};

export interface StaffAssignment {
  id: string;
  title: string;
  /** How many students have checked an answer on the site. */
  answered: number;
  hasDownload: boolean;
  openAppeals: number;
}

export interface StudentName {
  id: string;
  name?: string;
}

export type QuestionMark = Pick<QuestionResult, 'id' | 'status' | 'mark' | 'maxMark'>;

export interface StudentRow extends StudentName {
  mark: number | null;
  questions: QuestionMark[];
  hasBegun: boolean;
  /** When they last typed or pressed Check. */
  lastActive?: string;
  stuckOn: { question: string; checks: number }[];
}

export interface StudentAppeal extends Appeal {
  student: string;
  question: string;
}

export interface ClassOverview extends Zoned {
  title: string;
  maxMark: number;
  questions: string[];
  students: StudentRow[];
  byHand: { question: string; marked: number; total: number }[];
  openAppeals: StudentAppeal[];
  release: Release;
  /** How many students' marks a regrade could change. */
  outdated: number;
  isRegrading: boolean;
  /** Whether no change to a question lowers a mark. */
  keepsHigher: boolean;
  notices: string[];
  /** These two are rendered as on the class page. The first holds the disputes and the faults. */
  warningsHtml: string;
  mistakesHtml: string;
  /** The latest changes, newest first. Marks that were given by hand are left out. */
  changes: Change[];
}

export interface StudentSheet extends StudentName, Zoned {
  title: string;
  mark: number | null;
  maxMark: number;
  handedInAt?: string;
  questions: (QuestionMark & { isMarkedByHand: boolean })[];
  adjustments: Adjustment[];
  /** Whether the reports lack a change that is listed here. */
  isOutdated: boolean;
  appeals: StudentAppeal[];
  /** Newest first. */
  changes: Change[];
}

/** `changed`: it was marked, but the work or the question has changed since. */
export type MarkingState = 'unmarked' | 'changed' | 'marked';

export interface MarkingList {
  title: string;
  prompt: string;
  maxMark: number;
  rubric: (RubricItem & { students: number })[];
  students: (StudentName & { state: MarkingState })[];
  /** The line comments that markers have written for this question, commonest first. */
  remembered: string[];
}

export interface MarkingSheet extends StudentName {
  files: Files;
  /** The files that are just as every student was given them. */
  untouched: string[];
  /** Why there is nothing to mark. */
  refusal?: string;
  /** The others of the group who handed in the same work. They get the same marking. */
  partners: string[];
  work: string;
  last?: Change<'marking'>;
  /** Other markers who have this answer open. */
  alsoOpenBy: string[];
}
