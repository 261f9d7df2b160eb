// Runs one case on a page: on the reference's to record what it shows, or on another to find where it differs.
import type { RefusedRequest } from './browser/site-server.js';
import type { ScriptError, Tab } from './browser/tab.js';
import type { TabKeeper } from './browser/tab-keeper.js';
import { PageStopped } from './browser/watchdog.js';
import { differencesOf, type PageDifference } from './compare.js';
import type { Obstacle, Observed, PageCase, PageState, Site, Step } from './types.js';

/** A page, and what to read of it. */
export interface ObservedPage {
  site: Site;
  observe: Observed[];
}

/** Gives the next step, once the earlier ones are done, or undefined at the end. */
export type NextStep = (tab: Tab, done: Step[]) => Promise<Step | undefined>;

export const stepsFrom =
  (steps: Step[]): NextStep =>
  async (_, done) =>
    steps[done.length];

export async function recordCase(tab: Tab, page: ObservedPage, seed: number, next: NextStep): Promise<PageCase> {
  const read = async (obstacle?: Obstacle): Promise<PageState> => {
    await tab.catchUp();
    return { elements: await tab.ask('read', page.observe), obstacle };
  };
  await tab.load(page.site, seed);
  const [steps, expected]: [Step[], PageState[]] = [[], [await read()]];
  for (let step; (step = await next(tab, steps));) {
    steps.push(step);
    expected.push(await read(await tab.do(step)));
  }
  return { input: { seed, steps }, expected };
}

export interface BlockedStep {
  /** Counted from 1. */
  number: number;
  step: Step;
  obstacle: Obstacle;
}

/** `planned` is the case, cut after the step at which the page failed. */
export type CaseFailure = { planned: PageCase } & (
  | { kind: 'stopped'; stop: PageStopped }
  | {
      kind: 'differs';
      differences: PageDifference[];
      /** The last step that could be done on the reference's page but not on this one. */
      blocked?: BlockedStep;
      /** The first error of the last step that had any. */
      error?: ScriptError;
      refused: RefusedRequest[];
      /** Whether the last step led to a new document. */
      hasNavigated: boolean;
    }
);

export interface RunOptions {
  /** Selectors whose absence ends the case, and is no failure. */
  optional?: string[];
  /** Waits for a real frame after every step, and not only before a failure. */
  isPatient?: boolean;
}

/** A hidden, covered or disabled element does nothing, and that may be right. Without these, a step has no meaning. */
const FATAL_OBSTACLES: Obstacle[] = ['missing', 'not-a-field', 'no-such-option'];

export const isFatal = (obstacle?: Obstacle): boolean => obstacle !== undefined && FATAL_OBSTACLES.includes(obstacle);

function cutAfter({ input, expected }: PageCase, count: number): PageCase {
  return { input: { ...input, steps: input.steps.slice(0, count) }, expected: expected.slice(0, count + 1) };
}

async function compareWith(
  tab: Tab,
  { observe }: ObservedPage,
  { elements }: PageState,
  isPatient = false,
): Promise<PageDifference[]> {
  const compare = async (): Promise<PageDifference[]> =>
    differencesOf(observe, elements, await tab.ask('read', observe));
  if (!isPatient && (await compare()).length === 0) return [];
  await tab.catchUp();
  return compare();
}

/** Compares the page with the expected one once it has loaded, and after each step. It ends at the first difference. */
export async function findFailure(
  keeper: TabKeeper,
  page: ObservedPage,
  planned: PageCase,
  { optional = [], isPatient }: RunOptions = {},
): Promise<CaseFailure | undefined> {
  let reached = 0;
  const run = async (tab: Tab): Promise<CaseFailure | undefined> => {
    let [blocked, error]: [BlockedStep?, ScriptError?] = [];
    for (const [number, expected] of planned.expected.entries()) {
      reached = number;
      const step = planned.input.steps[number - 1];
      const before = { documents: tab.documentCount, errors: step ? tab.errors.length : 0 };
      const obstacle = step ? await tab.do(step) : void (await tab.load(page.site, planned.input.seed));
      if (obstacle && optional.includes(step?.target?.select ?? '')) return undefined;
      if (step && obstacle && !expected.obstacle) blocked = { number, step, obstacle };
      const differences = await compareWith(tab, page, expected, isPatient);
      error = tab.errors[before.errors] ?? error;
      if (differences.length === 0 && !isFatal(blocked?.obstacle)) continue;
      const hasNavigated = step !== undefined && step.action !== 'reload' && tab.documentCount > before.documents;
      const { refused } = tab;
      return {
        kind: 'differs',
        planned: cutAfter(planned, number),
        differences,
        blocked,
        error,
        refused,
        hasNavigated,
      };
    }
    return undefined;
  };
  try {
    return await keeper.use(run);
  } catch (stop) {
    if (stop instanceof PageStopped) return { kind: 'stopped', planned: cutAfter(planned, reached), stop };
    throw stop;
  }
}
