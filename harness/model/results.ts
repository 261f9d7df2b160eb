// The contents of results.json. They carry all that a report shows.
import type { TestKind } from './case.js';
import type { HandFeedback } from './hand-marking.js';
import type { PlannedCase } from './plan.js';
import type { Place } from './problem.js';
import type { QuestionHeading } from './spec.js';
import type { HandIn, HandInFacts, SourceFile } from './submission.js';

export type FailureStatus = 'wrong' | 'runtime-error' | 'compile-error' | 'limit-exceeded' | 'rule-broken' | 'missing';

export type Status = 'correct' | FailureStatus | 'not-marked' | 'manual' | 'held';

/** The part of a case that `expected` and `got` describe. */
export type Aspect = 'returned' | 'printed' | 'arguments' | 'files' | 'error' | 'odds';

/** A few lines of a file, around the one that matters. */
export interface SourceExcerpt {
  file: string;
  /** The number of the line that matters. */
  line: number;
  /** The number of the first of `lines`. */
  firstLine: number;
  lines: string[];
}

/** A function, class or member of a student's code, and where it starts. */
export interface NamedPlace {
  name: string;
  place: Place;
}

/** One thing that a student's code did. */
export interface TraceStep {
  place: Place;
  /** How far it is nested in calls. */
  depth: number;
  code: string;
  /** What came of it, such as `total = 3` or `returns false`. */
  notes: string[];
  /** Steps were left out before this one. */
  afterGap?: true;
}

/** Which lines of one function ran. A line on which no statement starts is in neither list. */
export interface Coverage {
  name: string;
  file: string;
  firstLine: number;
  lastLine: number;
  ran: number[];
  notRun: number[];
}

/** What a student's own code did on a failing case, step by step. */
export interface Trace {
  steps: TraceStep[];
  coverage: Coverage[];
  /** The code went on after the last step. */
  isCutShort?: true;
}

/** One case, in words. Any of it may quote a student's text or the case's input. */
export interface CaseReport {
  /** Code that a student can paste, or for a program its file. */
  call: string;
  expected: string;
  got: string;
  aspect: Aspect;
  stdin?: string;
  files?: Record<string, string>;
  /** What went wrong. Absent where the case passed. */
  message?: string;
  hint?: string;
  /** Where in the student's own files. */
  place?: Place;
  /** What the student's code printed on a failing case, where `got` does not show it. */
  printed?: string;
  /** It is made only for a failing case that the student may see. */
  trace?: Trace;
  /** Where a suite's test failed. It must hold no line of another test, since that one may be hidden. */
  failingLine?: SourceExcerpt;
  /** The case fails only after an earlier call. The input is not the cause, so it counts towards no dispute. */
  afterEarlierCall?: true;
  /** For a page: WebP images in base64, of the reference's page and of the student's after the last step. */
  screenshots?: { expected: string; got: string };
}

/** How far a case had come when it went wrong. */
export interface FailurePoint {
  /** In a class's case: the index of the moment, and the member of `observe` if that is what differs. */
  moment?: number;
  observed?: string;
  /** The offset of the first wrong character in the printed text, and the line that was expected there. */
  printedOffset?: number;
  expectedLine?: string;
}

export type Verdict =
  | { kind: 'passed' }
  | { kind: 'failed'; status: FailureStatus; report: CaseReport; point?: FailurePoint }
  /** Only the reference could decide, and a kit has none. */
  | { kind: 'undecided'; report: CaseReport };

export interface TestResult {
  /** The student always sees this: the entry's name, or one such as "Example 1" or "Hidden test 3". */
  name: string;
  kind: TestKind;
  /** `skipped`: not run, because a limit had already decided the mark. */
  outcome: 'passed' | 'failed' | 'skipped' | 'undecided';
  /** Whether `report` is kept from the student until the tests are released. */
  hidden: boolean;
  /** The failing case (the smallest, for a random test), or the case itself for a shown test that passed. */
  report?: CaseReport;
  /** For a failed random test of a submission that passes every fixed test. It is for staff alone. */
  randomFailure?: RandomFailure;
}

/** Which drawn cases of a random test a submission fails. Disputes are found from these. */
export interface RandomFailure {
  /** Counted from 0 among the question's random tests. */
  test: number;
  /** The indexes of the failed cases among the first `casesJudged`. Nothing is known of the later ones. */
  failedCases: number[];
  casesJudged: number;
  /** The case of the test's report, unless it is very large. */
  smallest?: PlannedCase;
}

export interface Diagnostic {
  /** `skipped`: a top-level statement that failed while the file was loaded. */
  kind: 'syntax' | 'type' | 'skipped' | 'note';
  message: string;
  place?: Place;
  /** For an editor: the characters to underline, counted from 0 at the start of the line. Results never store it. */
  columns?: { from: number; to: number };
}

export interface QuestionResult {
  id: string;
  status: Status;
  /** Null, never 0, for `not-marked`, for `held` and for `manual` without an override. */
  mark: number | null;
  /** The mark before it was rounded, where that differs. Totals are summed from it. */
  exactMark?: number;
  maxMark: number;
  /** Why, where no single case says it. Safe for the student to read. */
  message?: string;
  /** What the message is about, or else where a failed question's subject starts. */
  place?: Place;
  /** The functions and members that a failed test is most likely to come from. `place` is that of the first. */
  lookAt?: NamedPlace[];
  /** The failing case that the student may see. Never a hidden test. */
  counterexample?: CaseReport;
  /** Every test but the unnamed hidden ones that passed or were skipped. */
  tests: TestResult[];
  /** How many of the question's tests passed. */
  passed: number;
  total: number;
  /** For a student's own suite, those two count bugs: the caught ones, and all of them. */
  countsBugs?: true;
  /** The name of each bug that the student's own suite did not catch. Bugs may share a name. It is for staff alone. */
  missedBugs?: string[];
  /** Top-level statements that were skipped to load the code. Questions of one file repeat them. */
  skippedAtLoad?: Diagnostic[];
  /** The problems in the student's code that cost this question marks, such as those that ESLint found. */
  diagnostics?: Diagnostic[];
  /** For `not-marked`. `detail` is for staff alone. */
  fault?: { of: 'question' | 'seedmark'; detail: string };
  /** Whether the result depends on the CPU, memory or stack limit, and so must not be cached. */
  unrepeatable?: true;
  /** In a kit's precheck: the verdict needs the reference. */
  decidedAtMarking?: true;
  /** The folder of the student's `files` that holds this answer, where each question was answered apart on the site. */
  folder?: string;
  /** What the last attempt's tests gave, where attempts or an override changed `mark`. */
  rawMark?: number | null;
  /** The rubric and the comments, where staff marked the question on the site. */
  byHand?: HandFeedback;
  /** Where the mark is not full: the failures of earlier attempts that failed only random tests. */
  earlierFailures?: RandomFailure[];
}

export type ReportedFailure = RandomFailure & { testName: string; report: CaseReport };

/** The failures that can count towards a dispute. There are none unless every fixed test was passed. */
export function randomFailuresOf({ tests }: QuestionResult): ReportedFailure[] {
  if (tests.some(({ kind, outcome }) => kind !== 'random' && outcome === 'failed')) return [];
  return tests.flatMap(({ name, report, randomFailure }) =>
    randomFailure && report && !report.afterEarlierCall ? { ...randomFailure, testName: name, report } : [],
  );
}

/** What `mark` finds for one submission. */
export interface MarkedSubmission {
  diagnostics: Diagnostic[];
  questions: QuestionResult[];
}

export interface Adjustment {
  kind: 'attempts' | 'override' | 'late' | 'extension';
  question?: string;
  /** What it adds to the total; negative for a penalty. */
  change: number;
  /** A sentence for the student, with the instructor's comment if there is one. */
  reason: string;
}

export interface StudentResult extends MarkedSubmission, HandInFacts {
  id: string;
  /** `rawMark` plus every adjustment. Null while any question's mark is. */
  mark: number | null;
  /** The mark before it was rounded, where that differs. */
  exactMark?: number;
  rawMark: number | null;
  adjustments: Adjustment[];
  /** Why nothing was marked: empty, unreadable, refused or not handed in. */
  refusal?: string;
  files: SourceFile[];
  /** This student's own due time, where an extension moved it. */
  due?: string;
  /** How many of the term's late days this submission took. */
  lateDaysUsed?: number;
  /** What a hold has replaced, with only the held questions. It is for staff alone, and is no mark to hand out. */
  beforeHold?: Pick<StudentResult, 'mark' | 'exactMark' | 'rawMark' | 'adjustments' | 'questions'>;
  /** What the tests gave each attempt, where several count. */
  attemptMarks?: AttemptMarks[];
  /** Whether `--keep-higher` is in force for this student. */
  keepHigher?: true;
  /** Marks that the same work earned in an earlier run, where the tests now give less or could give nothing. */
  earlierMarks?: EarlierMark[];
  /** A digest of what staff had decided on the site for this student. It shows whether these results are out of date. */
  decisionsDigest?: string;
}

/** The files from which one question's result came. */
export function filesMarkedFor({ files, questions }: StudentResult, question: string): SourceFile[] {
  const folder = questions.find(({ id }) => id === question)?.folder;
  if (folder === undefined) return files;
  const inside = files.filter(({ path }) => path.startsWith(`${folder}/`));
  return inside.map((file) => ({ ...file, path: file.path.slice(folder.length + 1) }));
}

export interface AttemptMarks {
  /** A digest of the attempt's files. */
  work: string;
  /** These marks are not rounded. */
  questions: Pick<QuestionResult, 'id' | 'status' | 'mark'>[];
}

export interface EarlierMark {
  /** A digest of the files that earned it. */
  work: string;
  question: string;
  mark: number;
  maxMark: number;
}

type ShownInput = Pick<CaseReport, 'call' | 'stdin' | 'files' | 'expected' | 'aspect'>;

/** What some students give. It has a field of the input only where that differs from the dispute's. */
export interface DisputedAnswer extends Partial<ShownInput> {
  got: string;
  students: string[];
}

/** A random test that much of the class fails, although it passes every fixed test. It is for staff alone. */
export interface Dispute extends ShownInput {
  question: string;
  /** Counted from 0 among the question's random tests. */
  test: number;
  testName: string;
  students: string[];
  /** How many students of the class pass every fixed test of the question. */
  passFixedTests: number;
  /** The wrong answers to `call`, commonest first. */
  answers: DisputedAnswer[];
  /** The failures of the students who do not fail on `call`. */
  otherInputs: (DisputedAnswer & ShownInput)[];
}

/** A layer of isolation that was in force. */
export type Wall = 'realm' | 'process' | 'bubblewrap';

/** What a summary says where code ran behind only some of the walls. The list is empty if no code ran. */
export function missingWallNotes(walls: Wall[]): string[] {
  if (walls.length === 0 || walls.includes('bubblewrap')) return [];
  return [
    'The code ran without bubblewrap, the outer wall of the sandbox. "seedmark grade --require-isolation" says why.',
  ];
}

export interface Results {
  formatVersion: 1;
  assignment: string;
  title: string;
  seed: string;
  /** Bonus questions are not in it, so a total can be higher. */
  maxMark: number;
  due?: string;
  /** The zone in which times are shown. `showTime` takes it from here. */
  timeZone?: string;
  /** Whether students' reports show the hidden tests. */
  released: boolean;
  questions: QuestionHeading[];
  /** Sorted by id. */
  students: StudentResult[];
  /** Absent where there is none. */
  disputes?: Dispute[];
  /** For staff: what was left out, who matches nobody, whose time is unknown. */
  notices: string[];
  /** The starter and support files, which every student was given. */
  given: SourceFile[];
  /** Facts of this run, which may differ between two runs on the same inputs. */
  run: {
    seedmark: string;
    node: string;
    walls: Wall[];
    startedAt: string;
    seconds: number;
    /** Where the submissions were read, and what layout was recognised there. */
    submissions: string;
    layout: string;
    /** The roster that `--roster` named, or null after `--no-roster`. */
    roster?: string | null;
    /** A digest of each question as it was marked, by id. */
    questionDigests: Record<string, string>;
    /** The students whom `--student` has marked since the whole class was, or from other sources than the class's. */
    markedAlone?: (MarkingRecord & StudentSources)[];
  };
}

/** Where submissions were read, and the digest that each question had when they were marked. */
export interface MarkingRecord {
  submissions: string;
  questionDigests: Record<string, string>;
}

/** Where the work of a student who was marked alone comes from. */
export interface StudentSources extends Pick<HandIn, 'id' | 'earlierAttempts' | 'extension'> {
  submissions: string;
  /** Absent where it is the class's roster. */
  roster?: string | null;
  /** A digest of the files that the class's submissions held for this student, and that this work replaces. */
  replaces?: string;
}

/** The examples of an assignment, run on one student's work. */
export interface PrecheckResult extends MarkedSubmission {
  assignment: string;
  /** False where any question failed. One that is decided at marking has not. */
  passed: boolean;
  refusal?: string;
  /** How many tests of each question only `grade` runs, by id. */
  hiddenTests: Record<string, number>;
  /** How many cases those tests have. A kit of an older version does not say. */
  hiddenCases?: Record<string, number>;
}

/** Marks are shown with up to four decimals. Only a result is rounded, never a term of a sum. */
export function roundMark(mark: number): number {
  return Math.round(mark * 10_000) / 10_000 + 0;
}

export function sumOfMarks(marks: (number | null)[]): number | null {
  return marks.includes(null) ? null : marks.reduce<number>((sum, mark) => sum + (mark ?? 0), 0);
}

export function totalMark(marks: (number | null)[]): number | null {
  const sum = sumOfMarks(marks);
  return sum === null ? null : roundMark(sum);
}

/** What an assignment is out of. Bonus questions do not count. */
export function maxMarkOf(questions: QuestionHeading[]): number {
  return totalMark(questions.map(({ marks, bonus }) => (bonus ? 0 : marks)))!;
}

type Rounded = Pick<QuestionResult, 'mark' | 'exactMark'>;

export function exactMarkOf({ mark, exactMark }: Rounded): number | null {
  return exactMark ?? mark;
}

/** A smaller difference is an error of floating-point arithmetic. */
const NEGLIGIBLE = 1e-12;

/** The fields that hold a mark. Full marks are not rounded, so that they stay equal to `maxMark`. */
export function roundedMark(exact: number | null, maxMark?: number): Rounded {
  if (exact === null || exact === maxMark) return { mark: exact, exactMark: undefined };
  const mark = roundMark(exact);
  return { mark, exactMark: Math.abs(mark - exact) > NEGLIGIBLE ? exact : undefined };
}
