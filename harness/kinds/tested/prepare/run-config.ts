import type { ExtractedCode } from '../../../compile/reference-override.js';
import type { SnippetSource } from '../../../compile/snippet.js';
import type { Call } from '../../../model/case.js';
import type { Requirements } from '../../../model/needs.js';
import type { RunConfig } from '../../../model/plan.js';
import type { Problem } from '../../../model/problem.js';
import type { Assignment, TestedQuestion } from '../../../model/spec.js';
import { DEFAULT_MEMORY_MB } from '../../../realm/launcher.js';
import { REFERENCE_LIMITS } from '../../budgets.js';
import { expressionsIn, type Snippets, sourcesIn } from '../snippets.js';
import type { PlanRuntime } from '../../plan-runtime.js';
import type { IndexedReference } from '../../compile-reference.js';
import { compileSuites } from './suites.js';
import { placeOf } from '../../reference-roles.js';

export interface PrepareOptions {
  /** Only the questions with these ids. */
  questions?: string[];
  /** Saves planting the bugs of a `studentTests` question, which precheck does not run. */
  withoutBugs?: boolean;
}

/** What preparing any one question draws on. */
export interface Preparation extends IndexedReference {
  assignment: Assignment;
  runtime: PlanRuntime;
  options: PrepareOptions;
}

export function sourcesOf({ setup }: TestedQuestion, calls: Call[]): SnippetSource[] {
  return [...(setup === undefined ? [] : [{ kind: 'setup' as const, source: setup }]), ...calls.flatMap(sourcesIn)];
}

/** Compiles the code that is written in the question, and gives its syntax errors. */
export async function compileWrittenCode(question: TestedQuestion, snippets: Snippets): Promise<Problem[]> {
  const parts = [
    { place: placeOf(question, 'setup'), sources: sourcesOf(question, []) },
    ...question.tests
      .filter((test) => test.kind === 'fixed')
      .map(({ place, call, pins }) => ({
        place,
        sources: [...sourcesIn(call), ...expressionsIn([pins.returns ?? null, pins.argsAfter ?? null])],
      })),
  ];
  if ((await snippets.compile(parts.flatMap(({ sources }) => sources))).length === 0) return [];
  const problems: Problem[] = [];
  for (const { place, sources } of parts)
    problems.push(...(await snippets.compile(sources)).map((message) => ({ place, message })));
  return problems;
}

/** `mentions` are the names that the question's code and suites use. */
export function requirementsOf(
  question: TestedQuestion,
  { referenceIndex }: Preparation,
  mentions: string[],
): Requirements {
  const { subject, rules } = question;
  const mentioned = new Set(mentions);
  const name = subject?.kind === 'program' ? undefined : subject?.name;
  return {
    subject: name === undefined ? undefined : referenceIndex.wanted(name),
    program: question.subject?.kind === 'program' ? referenceIndex.findProgram(question.subject.file) : undefined,
    helpers: referenceIndex.solutionNames.filter(
      (wanted) => mentioned.has(wanted.name) && wanted.name !== name && !referenceIndex.isSupport(wanted.name),
    ),
    uses: question.uses.map((used) => referenceIndex.wanted(used)),
    rules,
  };
}

async function overridesFor(
  question: TestedQuestion,
  need: Requirements,
  preparation: Preparation,
): Promise<Pick<RunConfig, 'view' | 'loan'>> {
  const { compiledReference, referenceIndex, sources, runtime } = preparation;
  const { view: name } = question.compare;
  const task = { files: sources, settings: compiledReference.settings, subject: need.subject };
  const { compiler } = runtime.pools;
  const viewing = name === undefined || referenceIndex.isSupport(name) ? [] : [referenceIndex.wanted(name)];
  const lend = (wanted: Requirements['uses']): Promise<ExtractedCode> =>
    compiler.run('extractFromReference', { ...task, wanted });

  // One loan holds both, since two would each bring their own part of the same files.
  const loan = need.uses.length > 0 ? await lend([...need.uses, ...viewing]) : undefined;
  const lentUses = loan && {
    modules: loan.modules,
    scope: loan.scope.filter(([lent]) => question.uses.includes(lent)),
  };
  if (name === undefined) return { loan: lentUses };
  if (viewing.length === 0) {
    const scope = compiledReference.support.scope.filter(([other]) => other === name);
    return { loan: lentUses, view: { name, modules: [], scope, isSecret: false } };
  }
  const { holds, ...view } = await lend(viewing);
  const isSecret = referenceIndex.solutionNames.some(
    (wanted) => holds.includes(wanted.name) && compiledReference.solutionFiles.includes(wanted.home ?? ''),
  );
  return { loan: lentUses, view: { ...view, name, isSecret } };
}

/** What the reference is run with. Its output limit and snippets are settled once the cases are known. */
export async function runConfigOf(question: TestedQuestion, preparation: Preparation): Promise<RunConfig> {
  const { subject, setup, observe, limits } = question;
  const { suites, mentions } = await compileSuites(question, preparation);
  const need = requirementsOf(question, preparation, mentions);
  return {
    subject,
    need,
    setup,
    snippets: [],
    suites,
    observe,
    limits: { memoryMb: DEFAULT_MEMORY_MB, outputKb: REFERENCE_LIMITS.outputKb, ...limits },
    referenceProgram: need.program,
    ...(await overridesFor(question, need, preparation)),
  };
}
