// The limits and packages with which a plan's suites run.
import type { JsonNode } from '../../course/json-node.js';
import type { QuestionJson } from '../../course/spec-json.js';
import type { InstalledPackages } from '../../files/installed-packages.js';
import { SystemError } from '../../model/problem.js';
import { packagesOf } from '../installed.js';
import type { PlanRuntime } from '../plan-runtime.js';
import type { Run, RunSettings } from './run-once.js';
import type { Project, RunLimits, WrittenLimits } from './types.js';

export const LEAST_LIMITS: RunLimits = { testMs: 5_000, loadMs: 10_000, memoryMb: 2_048, outputKb: 20_480 };

/** The reference has limits too, so that a mistake in it cannot stall a run for ever. */
export const REFERENCE_LIMITS: RunLimits = { testMs: 60_000, loadMs: 180_000, memoryMb: 8_192, outputKb: 102_400 };

export function readLimits(json: JsonNode<QuestionJson>): WrittenLimits {
  json.optional('limits')?.refuse(['steps'], 'does not apply to a real runner, whose limit is CPU time. Remove it.');
  const { steps: _, ...limits } = json.value.limits ?? {};
  return limits;
}

/** Doubles the least limit until it is enough, so that the small differences between two runs of the reference change no plan. */
const atLeast = (least: number, needed: number): number =>
  least * 2 ** Math.max(0, Math.ceil(Math.log2(needed / least)));

export function limitsFrom({ longest }: Run, written: WrittenLimits): RunLimits {
  return {
    ...LEAST_LIMITS,
    testMs: atLeast(LEAST_LIMITS.testMs, 10 * longest.testMs),
    loadMs: atLeast(LEAST_LIMITS.loadMs, 3 * longest.loadMs),
    ...written,
  };
}

/** Questions share a run, so it has the highest of their limits. */
export function highestLimits(all: RunLimits[], timeFactor = 1): RunLimits {
  const highest = (limit: keyof RunLimits): number => Math.max(...all.map((limits) => limits[limit]));
  return {
    testMs: timeFactor * highest('testMs'),
    loadMs: timeFactor * highest('loadMs'),
    memoryMb: highest('memoryMb'),
    outputKb: highest('outputKb'),
  };
}

function packagesFor(runtime: PlanRuntime, project: Project): InstalledPackages {
  const packages = packagesOf(runtime, project.packages);
  const { runner, usesReactScripts } = project.command;
  if (runner !== 'node' && !usesReactScripts && !packages.folders.has(runner))
    throw new SystemError(`${runner} is not installed. Run "npm install" first.`);
  return packages;
}

export function runSettings(
  runtime: PlanRuntime,
  project: Project,
  rest: Pick<RunSettings, 'limits' | 'isTrusted' | 'signal'>,
): RunSettings {
  return {
    launcher: runtime.pools.projects,
    packages: packagesFor(runtime, project),
    command: project.command,
    ...rest,
  };
}
