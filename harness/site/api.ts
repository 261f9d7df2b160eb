// The bodies of the site's requests and answers. The pages import this file too, so it holds only types.
import type { CustomInput } from '../model/custom-run.js';
import type { HandFeedback } from '../model/hand-marking.js';
import type { Adjustment, Diagnostic, Status } from '../model/results.js';
import type { QuestionView } from '../model/student-view.js';

/** The text of each file, by its path. */
export type Files = Record<string, string>;

export interface Answer {
  files: Files;
  /** The bytes of a project's other files, such as images, in base64. */
  binaryFiles?: Files;
}

/** The body of every answer whose status is 400 or more. */
export interface Refusal {
  error: string;
}

export interface Person {
  id: string;
  name?: string;
  role: 'student' | 'staff';
}

export interface Me extends Person {
  /** The course's title. */
  course: string;
}

export interface AssignmentSummary {
  id: string;
  title: string;
  /** This student's own due time. */
  due?: string;
  timeZone?: string;
  /** Only staff see an assignment before this time. */
  opens?: string;
  /** It is null while a question has no mark. */
  mark: number | null;
  maxMark: number;
  questionCount: number;
  answeredCount: number;
}

export interface AssignmentDetail extends AssignmentSummary {
  /** The penalty regime, such as "10, 20, ...". */
  penalties?: string;
  /** What a Check that is made now would mean for lateness, as a sentence. It is absent if the Check would be on time. */
  lateWarning?: string;
  /** The files that students write, and whether a submission is a project, which keeps its pages and data. */
  intake: { expectedFiles: string[]; asProject: boolean };
  /** Whether all questions are answered in one set of files, as in a project. They then share one draft. */
  sharesFiles: boolean;
  /** Files that every answer can import, and that cannot be changed. */
  givenFiles: Files;
  adjustments: Adjustment[];
  questions: QuestionSummary[];
}

export type QuestionState = 'not-complete' | 'correct' | 'partly-correct' | 'incorrect' | 'awaiting-mark';

/** Where a student stands on one question. */
export interface Standing {
  state: QuestionState;
  /** The mark that counts. It is null while staff have yet to give or to settle it. */
  bestMark: number | null;
  maxMark: number;
  /** Why the mark is on hold, if it is. */
  holdNote?: string;
  /** How many attempts count. */
  attempts: number;
  /** The percentage that the next attempt loses. */
  nextPenalty: number;
}

export interface QuestionSummary extends Standing {
  id: string;
  /** Markdown. */
  prompt: string;
  bonus?: true;
  isMarkedByHand: boolean;
  flagged: boolean;
}

export interface QuestionDetail extends QuestionSummary {
  /** Paragraphs of Markdown that follow the prompt, such as the table of examples. */
  instructions: string[];
  starter: Files;
  startAt: StartingPoint;
  /** What Run starts with. It is absent if the question has nothing to run. */
  customInput?: CustomInput;
  draft?: Draft;
  /** Oldest first. */
  history: AttemptSummary[];
  appeals: Appeal[];
  /** The rubric and the comments of a mark that staff gave by hand, once it is released. */
  byHand?: HandFeedback;
}

/** Where the editor opens: in the file that the question is about, at the declaration of this name. */
export interface StartingPoint {
  file?: string;
  name?: string;
}

export interface Draft extends Answer {
  savedAt: string;
}

export interface AttemptSummary {
  id: number;
  arrivedAt: string;
  /** `pending`: it is stored, and not marked yet. */
  status: Status | 'pending';
  /** Its number among the attempts that count. It is absent if this one does not count. */
  number?: number;
  /** The percentage that it lost. */
  penalty: number;
  /** Its mark, less that penalty. */
  mark: number | null;
  /** Why it cost no attempt, as a sentence. */
  whyFree?: string;
}

/** What a report shows of one question. Places are lines of the answer as it was typed. */
export interface Feedback {
  question: QuestionView;
  diagnostics: Diagnostic[];
  /** Sentences about files that were renamed or left out, and about code that came from other answers. */
  notes: string[];
}

export interface AttemptDetail extends AttemptSummary, Answer {
  /** It is absent while the attempt is pending. */
  feedback?: Feedback;
}

export interface PrecheckReply {
  passed: boolean;
  status: Status;
  feedback: Feedback;
}

export interface DiagnosticsReply {
  diagnostics: Diagnostic[];
  /** It is false for a project that its own tools compile. Only syntax errors are found there. */
  checksTypes: boolean;
}

export interface CheckReply extends AttemptSummary, Standing {
  feedback: Feedback;
}

/** What has become of the asker's oldest unanswered Check, Precheck or Run. */
export type Progress = { state: 'idle' } | { state: 'running' } | { state: 'waiting'; ahead: number };

export interface Upload extends Answer {
  notes: string[];
}

export interface Appeal {
  id: number;
  text: string;
  askedAt: string;
  reply?: { text: string; at: string };
}

export interface StudentMarks {
  id: string;
  name?: string;
  mark: number | null;
  maxMark: number;
  questions: { id: string; status: Status; mark: number | null }[];
}
