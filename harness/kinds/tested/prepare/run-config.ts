import type { ExtractedCode } from '../../../compile/reference-override.js';
import type { SnippetSource } from '../../../compile/snippet.js';
import type { Call } from '../../../model/case.js';
import type { Requirements } from '../../../model/needs.js';
import type { RunConfig } from '../../../model/plan.js';
import type { Problem } from '../../../model/problem.js';
import type { TestedQuestion } from '../../../model/spec.js';
import { DEFAULT_MEMORY_MB } from '../../../realm/launcher.js';
import { REFERENCE_LIMITS } from '../../budgets.js';
import type { PrepareContext } from '../../kind.js';
import { placeOf } from '../questions.js';
import { expressionsIn, type Snippets, sourcesIn } from '../snippets.js';
import { compileSuites } from './suites.js';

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
  { referenceIndex }: PrepareContext,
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
  context: PrepareContext,
): Promise<Pick<RunConfig, 'view' | 'loan'>> {
  const { compiledReference, referenceIndex, sources, runtime } = context;
  const { view: name } = question.compare;
  const task = { files: sources, settings: compiledReference.settings, subject: need.subject };
  const { compiler } = runtime.pools;
  const viewing = name === undefined || referenceIndex.isSupport(name) ? [] : [referenceIndex.wanted(name)];
  const extract = (wanted: Requirements['uses']): Promise<ExtractedCode> =>
    compiler.run('extractFromReference', { ...task, wanted });

  // `uses` and `view` are extracted together, so that shared modules are not duplicated.
  const both = need.uses.length > 0 ? await extract([...need.uses, ...viewing]) : undefined;
  const usesOverride = both && {
    modules: both.modules,
    scope: both.scope.filter(([used]) => question.uses.includes(used)),
  };
  if (name === undefined) return { loan: usesOverride };
  if (viewing.length === 0) {
    const scope = compiledReference.support.scope.filter(([other]) => other === name);
    return { loan: usesOverride, view: { name, modules: [], scope, isSecret: false } };
  }
  const { holds, ...view } = await extract(viewing);
  const isSecret = referenceIndex.solutionNames.some(
    (wanted) => holds.includes(wanted.name) && compiledReference.solutionFiles.includes(wanted.home ?? ''),
  );
  return { loan: usesOverride, view: { ...view, name, isSecret } };
}

/** What the reference is run with. Its output limit and snippets are settled once the cases are known. */
export async function runConfigOf(question: TestedQuestion, context: PrepareContext): Promise<RunConfig> {
  const { subject, setup, observe, limits } = question;
  const { suites, mentions } = await compileSuites(question, context);
  const need = requirementsOf(question, context, mentions);
  return {
    subject,
    need,
    setup,
    snippets: [],
    suites,
    observe,
    limits: { memoryMb: DEFAULT_MEMORY_MB, outputKb: REFERENCE_LIMITS.outputKb, ...limits },
    referenceProgram: need.program,
    ...(await overridesFor(question, need, context)),
  };
}
