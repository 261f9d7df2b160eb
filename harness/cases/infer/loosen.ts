// A few samples share many properties by chance. So a soft rule is dropped if inputs that break it reach new branches
// of the reference, which shows that the reference expects such inputs.
import type { Case } from '../../model/case.js';
import type { Draw } from '../../model/draw.js';
import type { Instructor } from '../../model/instructor.js';
import type { ObservedCase } from '../../model/observation.js';
import { answerKey, type DrawnCase, type Input } from '../drawn-case.js';
import { isInDomain, type Domain } from './domain.js';
import { drawInput } from './draw/inputs.js';
import type { Relation, Trait } from './shapes/shape.js';
import type { RunWave } from './waves.js';

const PROBES = 24;
const MOST_RULES = 12;

type SoftRule = Trait | Relation;

interface ProbeContext {
  /** These cases obey every rule. */
  cases: ObservedCase[];
  runWave: RunWave;
  instructor: Instructor;
  usable(drawn: DrawnCase): boolean;
}

export async function loosen(strict: Domain, context: ProbeContext): Promise<Domain> {
  const reached = new Set(branchesOf(context.cases));
  const rules = softRules(strict).slice(0, MOST_RULES);
  let domain = strict;
  for (const [at, rule] of rules.entries()) {
    const [before, loose] = [domain, without(domain, rule)];
    const violations = await probe(`rule ${at}`, PROBES, loose, (input) => !isInDomain(before, input), context);
    const hasOwnCode = branchesOf(violations).some((branch) => !reached.has(branch));
    if (!hasOwnCode && !takesAnyLength(rule, violations) && !(await ignoresOrder(rule, context))) continue;
    domain = loose;
    // The branches that the wider domain reaches are recorded, so that the next rule does not get the credit for them.
    const more = at < rules.length - 1 ? await probe(`after ${at}`, 3 * PROBES, loose, () => true, context) : [];
    for (const branch of branchesOf([...violations, ...more])) reached.add(branch);
  }
  return domain;
}

async function probe(
  name: string,
  count: number,
  domain: Domain,
  isWanted: (input: Input) => boolean,
  { runWave, usable }: ProbeContext,
): Promise<ObservedCase[]> {
  const propose = (draw: Draw): Input | undefined => {
    const input = drawInput(domain, draw);
    return isInDomain(domain, input) && isWanted(input) ? input : undefined;
  };
  return (await runWave({ name, count, usable, propose })).cases;
}

function branchesOf(cases: ObservedCase[]): number[] {
  return cases.flatMap(({ expected }) => expected.branches ?? []);
}

function softRules(data: unknown): SoftRule[] {
  if (typeof data !== 'object' || data === null) return [];
  return 'soft' in data && 'kind' in data ? [data as SoftRule] : Object.values(data).flatMap(softRules);
}

/** Copies the data without one rule. The other rules stay the same objects. */
function without<Data>(data: Data, rule: SoftRule): Data {
  if (Array.isArray(data))
    return data.filter((each) => each !== rule).map((each: unknown) => without(each, rule)) as Data;
  if (typeof data !== 'object' || data === null || !softRules(data).includes(rule)) return data;
  return Object.fromEntries(Object.entries(data).map(([name, part]) => [name, without(part, rule)])) as Data;
}

/** Says whether the samples share a short length by chance: the reference loops over a list of any length. */
function takesAnyLength(rule: SoftRule, violations: ObservedCase[]): boolean {
  if (rule.kind !== 'length' || rule.length > 5 || violations.length < PROBES) return false;
  return new Set(violations.map(({ expected }) => expected.steps)).size > 3;
}

/** `a <= b` means nothing to a function that answers the same with the two swapped. */
async function ignoresOrder(rule: SoftRule, { cases, instructor }: ProbeContext): Promise<boolean> {
  if (rule.kind !== 'compare' || rule.operator !== '<=' || rule.left.of !== rule.right.of) return false;
  const [a, b] = [rule.left.at, rule.right.at];
  const originals = cases.slice(0, PROBES);
  const swapped = originals.flatMap(({ input }): Case[] => {
    if (input.call.kind !== 'function' || Math.max(a, b) >= input.call.args.length) return [];
    const { args } = input.call;
    return [{ ...input, call: { ...input.call, args: args.with(a, args[b]!).with(b, args[a]!) } }];
  });
  const keys = originals.map(({ expected }) => answerKey(expected));
  if (swapped.length < originals.length || new Set(keys).size < 2) return false;
  return (await instructor.observe(swapped)).every((observation, at) => answerKey(observation) === keys[at]);
}
