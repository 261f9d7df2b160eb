// What a kind of question must do, and what it is given to do it with.
import type { Compiler } from '../compile/compiler.js';
import type { ReferenceIndex, ReferenceRoles } from '../compile/reference-index.js';
import type { JsonNode } from '../course/json-node.js';
import type { ReferenceFolder } from '../course/reference-folder.js';
import type { QuestionJson } from '../course/spec-json.js';
import type { CustomInput, CustomRun } from '../model/custom-run.js';
import type { Wanted } from '../model/needs.js';
import type { CompiledReference, Plan, PlannedQuestion, Warning } from '../model/plan.js';
import type { Place } from '../model/problem.js';
import type { CaseReport, QuestionResult } from '../model/results.js';
import type { Assignment, Question, RunnerName } from '../model/spec.js';
import type { SourceFile } from '../model/submission.js';
import type { PlanRuntime, SubmissionRun } from './plan-runtime.js';

export interface QuestionKind<Spec extends Question = Question, Planned extends PlannedQuestion = PlannedQuestion> {
  /** This is stored as `kind` in questions, plans and kits. */
  name: Spec['kind'];
  /** A question whose file sets this field is of this kind. */
  field: string;
  /** A further condition, for a kind that shares its field with a later kind of the registry. */
  applies?(json: QuestionJson, runner: RunnerName | undefined): boolean;
  /** Whether staff give the mark. Such a question needs no reference, and no failure of a submission changes it. */
  isMarkedByHand?: true;
  /** Whether submissions are projects. Intake then keeps pages, styles and data, and changes no file. */
  takesProject?: true;
  /**
   * For a kind that runs a tool of the course's: the installed packages that the tool needs, with their versions. Such a
   * kind gets the dot files of the reference folder too.
   */
  toolPackages?(question: Spec, assignment: Assignment): Record<string, string>;
  /** Whether the kind does without the compiled reference and submission. If all kinds do, nothing is compiled. */
  skipsCompiler?: true;
  /** Whether the kind runs students' code as ordinary programs, so that bubblewrap is the only wall round it. */
  needsBubblewrap?: true;
  /** Options that code of this kind needs, unless the assignment sets its own. */
  compilerOptions?: Assignment['compilerOptions'];
  /** The optional packages that a kit must install to run the kind's examples, with their versions. */
  kitPackages?: Record<string, string>;
  /** Says what this machine lacks for marking the kind, and how to get it. */
  missingProgram?(): string | undefined;

  /** Reads the kind's own fields, which have passed the schema. Problems are reported through `json`. */
  parse(json: JsonNode<QuestionJson>, reference: ReferenceFolder): OwnFields<Spec>;
  /** The names and files of the reference folder that the question mentions. */
  referenceRoles?(question: Spec): Partial<ReferenceRoles>;
  /** The HTML file that is the answer to the question. `run` serves it. */
  pageOf?(question: Spec): string;
  /** The files of the reference folder that must never be handed to students as support. */
  secretFiles?(question: Spec): SecretFile[];

  /** What all the kind's questions share, as plain JSON or a promise of it. It is kept in the plan's `shared`. */
  prepareShared?(assignment: Assignment, roles: ReferenceRoles, compiler: Compiler): unknown;
  /** Does the work that is the same for the whole class. The result must be plain JSON. */
  prepare(question: Spec, context: PrepareContext): Promise<Prepared<Planned>>;
  /** What `validate --show` prints about the question's random tests. */
  summariseRandomTests?(question: Planned): RandomTestSummary[];

  /** Gives one result for each question, in order. It takes a list, so that a kind can run questions together. */
  mark(questions: Planned[], submission: SubmissionRun): Promise<QuestionResult[]>;
  /** Marks one question and reports every case, for an appeal. Without this, an appeal shows the result alone. */
  explain?(question: Planned, submission: SubmissionRun): Promise<Explained>;
  /** For the site's Run button. Both functions get the question as a kit has it, so they cannot reach the reference. */
  customRun?: {
    suggestInput(question: Planned): CustomInput;
    run(question: Planned, submission: SubmissionRun, input: CustomInput): Promise<CustomRun>;
  };

  /** The part that precheck runs in a course, where the reference is at hand. */
  examples(question: Planned): Planned;
  /** The examples of a question from `publicPart`, as rows of a table. Without any, its instructions are shown instead. */
  shownExamples?(question: Planned): ShownExample[];
  /** The names of the reference that students must write, for which a kit has stubs. */
  namesToWrite?(question: Planned, plan: Plan): Wanted[];
  /** What a kit holds of these questions. It is required, so that nothing is public by default. */
  publicPart(questions: Planned[], context: KitContext): Promise<PublicPart<Planned>>;
}

export type OwnFields<Spec extends Question> = Omit<Spec, keyof Question>;

export interface ShownExample {
  test: string;
  stdin?: string;
  result: string;
}

interface SecretFile {
  file: string;
  /** What the file is, such as "a hidden suite". */
  what: string;
  place: Place;
}

export interface PrepareOptions {
  /** Only the questions with these ids are prepared. */
  questions?: string[];
  /** Saves planting the bugs of a `studentTests` question, which precheck does not run. */
  withoutBugs?: boolean;
  /** Set where nobody reads the plan's warnings. The reference's types are then checked only if an error would refuse it. */
  withoutWarnings?: boolean;
  /** Also makes the checks that take too long for every marking. `validate` sets this. */
  isThorough?: boolean;
}

export interface PrepareContext {
  assignment: Assignment;
  compiledReference: CompiledReference;
  referenceIndex: ReferenceIndex;
  /** The files that are compiled as the reference. */
  sources: SourceFile[];
  runtime: PlanRuntime;
  options: PrepareOptions;
  /** Prepares another question of the assignment, once. It rejects with that question's problems. */
  planOf(question: Question): Promise<Omit<PlannedQuestion, 'digest'>>;
}

export interface Prepared<Planned> {
  planned: Omit<Planned, 'digest'>;
  warnings: Warning[];
}

export interface RandomTestSummary {
  name: string;
  /** Where the inputs come from. */
  domain: string;
  /** Each way in which they go beyond the fixed tests. */
  beyond: string[];
  drawn: string[];
}

export interface Explained {
  result: QuestionResult;
  cases: { test: string; passed: boolean; report: CaseReport }[];
}

export interface KitContext {
  assignment: Assignment;
  /** The whole plan, with everything that is hidden. */
  plan: Plan;
  runtime: PlanRuntime;
  /** The files that are compiled as the reference. */
  sources: SourceFile[];
  roles: ReferenceRoles;
  indexReference(): Promise<ReferenceIndex>;
  /** What any question asks students to write, and the names of that. */
  asked: Wanted[];
  askedNames: string[];
}

export interface PublicPart<Planned> {
  /** Each question as precheck marks it, and the Markdown paragraphs that follow its prompt. */
  questions: { planned: Planned; instructions: string[] }[];
  /** What the kit keeps in place of the result of `prepareShared`. */
  shared?: unknown;
  /** Files of the instructor's that students get. */
  files?: SourceFile[];
  /** Files for students to write in. One is left out if the starter has a file of its name. */
  filesToWrite?: SourceFile[];
  /** Names of the reference that the questions give away, besides those that students write. */
  names?: string[];
  /** What the instructor should know before handing out the kit. */
  notices?: string[];
}
