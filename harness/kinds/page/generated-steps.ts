// Runs a generator of the reference folder, which returns `{steps}`. It runs in the realm, where there is no page.
import { seedAt } from '../../cases/seeds.js';
import { didYouMean, quote } from '../../course/wording.js';
import { withImports } from '../../model/program.js';
import { isKind, isTagged, isUndefined, type Json, type Value } from '../../model/value.js';
import { DEFAULT_MEMORY_MB } from '../../realm/launcher.js';
import type { BatchConfig, GenerateJob } from '../../realm/protocol.js';
import { LEAST_STEPS, REFERENCE_LIMITS } from '../budgets.js';
import type { PrepareContext } from '../kind.js';
import { QuestionFault } from '../results.js';
import { describeFailure } from '../tested/live-reference.js';
import { excessOf, readStep } from './steps.js';
import type { PageCase } from './types.js';

function jsonOf(value: Value): Json {
  if (Array.isArray(value)) return value.map(jsonOf);
  if (!isKind(value, 'object')) return isTagged(value) ? null : value;
  return Object.fromEntries(
    value.fields.flatMap(([name, field]) => (isUndefined(field) ? [] : [[name, jsonOf(field)]])),
  );
}

function inputOf(name: string, test: Json, drawnSeed: number): PageCase['input'] {
  const { steps: written, seed = drawnSeed, ...others } = (test ?? {}) as Record<string, Json>;
  if (!Array.isArray(written) || !Number.isSafeInteger(seed) || Object.keys(others).length > 0)
    throw new QuestionFault(
      `The generator ${name} returned ${quote(test)}. It must return { steps: [...] }, and may add a whole number as "seed".`,
    );
  const read = written.map(readStep);
  const steps = read.filter((step) => typeof step !== 'string');
  const problem = read.find((step) => typeof step === 'string') ?? excessOf(steps);
  if (problem) throw new QuestionFault(`The generator ${name} returned steps that cannot be used. ${problem}`);
  return { seed: seed as number, steps };
}

export async function generatedInputs(
  name: string,
  count: number,
  key: string,
  { compiledReference, referenceIndex, runtime }: PrepareContext,
): Promise<PageCase['input'][]> {
  const { reference, support, packages, settings } = compiledReference;
  const scope = [...(reference?.scope ?? []), ...support.scope];
  if (!scope.some(([declared]) => declared === name)) {
    const wayOut = didYouMean(name, referenceIndex.declaredNames) ?? 'Write it in a file such as generators.ts.';
    throw new QuestionFault(`The reference folder has no generator ${quote(name)}. ${wayOut}`);
  }
  const config: BatchConfig = {
    modules: withImports([...(reference?.modules ?? []), ...support.modules], packages),
    scope,
    lent: [],
    observe: [],
    provide: settings.provide,
    limits: { memoryMb: DEFAULT_MEMORY_MB, outputKb: REFERENCE_LIMITS.outputKb },
    comparesOutput: false,
  };
  const jobs = Array.from({ length: count }, (_, index): GenerateJob => {
    return {
      kind: 'generate',
      name,
      source: { kind: 'stream', key: `${index} ${key}` },
      needs: [name],
      steps: LEAST_STEPS,
    };
  });
  const answers = await runtime.referenceSandbox.run(config, jobs, { endsAtLimit: true });
  return answers.map((answer, index) => {
    if (answer.kind !== 'generated')
      throw new QuestionFault(`The generator ${name} failed: ${describeFailure(answer)}`);
    return inputOf(name, jsonOf(answer.test), seedAt(key, index));
  });
}
