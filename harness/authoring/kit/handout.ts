// What students are given of an assignment, in a kit or on the site.
import { compileReference } from '../../engine/compile-reference.js';
import type { LocalEngine } from '../../engine/local-engine.js';
import { kindOf, referenceRoles, referenceSources } from '../../kinds/index.js';
import type { KitContext, PublicPart } from '../../kinds/kind.js';
import { PlanRuntime } from '../../kinds/plan-runtime.js';
import { groupBy } from '../../model/group-by.js';
import type { Wanted } from '../../model/needs.js';
import type { Plan, PlannedQuestion } from '../../model/plan.js';
import type { Assignment } from '../../model/spec.js';
import type { SourceFile } from '../../model/submission.js';

type PublicParts = Required<Omit<PublicPart<PlannedQuestion>, 'shared'>> & Pick<Plan, 'shared'>;

export interface Handout extends PublicParts {
  /** The plan without the reference and the hidden tests. Its starter is the instructor's, or else stubs. */
  publicPlan: Plan;
  /** The starter, and the other files for students to write in. */
  ownFiles: SourceFile[];
  /** The files that are run as programs. */
  programs: string[];
}

export function namesToWrite(question: PlannedQuestion, plan: Plan): Wanted[] {
  return kindOf(question).namesToWrite?.(question, plan) ?? [];
}

/** Asks each kind what students may have of its questions. Nothing else of a question reaches them. */
async function publicParts(context: KitContext): Promise<PublicParts> {
  const whole = context.plan.questions;
  const parts: (PublicPart<PlannedQuestion> & { kind: string })[] = [];
  try {
    for (const [kind, questions] of groupBy(whole, kindOf))
      parts.push({ kind: kind.name, ...(await kind.publicPart(questions, context)) });
  } finally {
    await context.runtime.closeSandbox();
  }
  const byId = new Map(parts.flatMap(({ questions }) => questions.map((one) => [one.planned.id, one])));
  return {
    questions: whole.flatMap(({ id }) => byId.get(id) ?? []),
    shared: context.plan.shared && Object.fromEntries(parts.map(({ kind, shared }) => [kind, shared])),
    files: parts.flatMap(({ files = [] }) => files),
    filesToWrite: parts.flatMap(({ filesToWrite = [] }) => filesToWrite),
    names: parts.flatMap(({ names = [] }) => names),
    notices: parts.flatMap(({ notices = [] }) => notices),
  };
}

export async function handoutOf(engine: LocalEngine, assignment: Assignment, plan: Plan): Promise<Handout> {
  const { compiler } = engine.pools;
  const { settings, solutionFiles } = plan;
  const sources = referenceSources(assignment);
  const wanted = plan.questions.flatMap((question) => namesToWrite(question, plan));
  const programs = plan.questions.flatMap(({ need }) => need?.program ?? []);
  const starter =
    assignment.starter ??
    (await compiler.run('writeStubs', { files: sources, settings, solutionFiles, programs, wanted }));
  const askedNames = wanted.map(({ name }) => name);
  const shown = await publicParts({
    assignment,
    plan,
    runtime: new PlanRuntime(engine.pools, plan),
    sources,
    roles: referenceRoles(assignment),
    indexReference: async () => (await compileReference(assignment, compiler)).referenceIndex,
    asked: wanted,
    askedNames,
  });
  // A project's stubs have all that its suites import, besides what the other questions ask for.
  const layers = assignment.runner ? [shown.filesToWrite, starter] : [starter, shown.filesToWrite];
  const ownFiles = layers
    .flat()
    .filter((file, index, all) => all.findIndex(({ path }) => path === file.path) === index);
  const publicNames = new Set([...askedNames, ...shown.names]);
  const publicPlan: Plan = {
    ...plan,
    reference: undefined,
    shared: shown.shared,
    packageFolder: undefined,
    starter,
    solutionNames: plan.solutionNames.filter(({ name }) => publicNames.has(name)),
    // A digest covers the hidden tests, so a student could check guesses against it.
    questions: shown.questions.map(({ planned }) => ({ ...planned, digest: '' })),
    warnings: [],
  };
  return { ...shown, publicPlan, ownFiles, programs };
}
