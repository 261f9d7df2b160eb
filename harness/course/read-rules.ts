import { nearest } from '../model/nearest.js';
import type { Rules } from '../model/spec.js';
import type { JsonNode } from './json-node.js';
import { quote, quoteAll } from './wording.js';

const CONSTRUCTS = ['loop', 'recursion', 'let', 'var', 'mutation', 'any-type'];

/** As names these would match nothing, so that the rule would never, or always, be broken. */
const SLIPS: [pattern: RegExp, construct: string][] = [
  [/^(loops?|((for|while|do)(.?loops?)?))$/i, 'loop'],
  [/^recursi(ve|ons?)$/i, 'recursion'],
];

export function readRules(spot: JsonNode<Partial<Rules>> | undefined): Rules | undefined {
  if (!spot) return undefined;
  const { forbid = [], require = [] } = spot.value;
  const forbidden = new Set(forbid);
  [...spot.itemsOf('forbid'), ...spot.itemsOf('require')].forEach(checkRule);
  for (const rule of spot.itemsOf('require').filter(({ value }) => forbidden.has(value))) {
    rule.report(`${quote(rule.value)} is both forbidden and required. Remove one of them.`);
  }
  return { forbid, require };
}

function checkRule(spot: JsonNode<string>): void {
  const rule = spot.value;
  if (CONSTRUCTS.includes(rule)) return;
  // Real names lie near the other constructs. Slips for those are found once the reference's names are known.
  const meant = SLIPS.find(([pattern]) => pattern.test(rule))?.[1] ?? nearest(rule, ['recursion', 'any-type']);
  if (meant) {
    spot.report(`${quote(rule)} is not a construct. Did you mean "${meant}"?`);
  } else if (!/^[\p{ID_Continue}$]+(\.[\p{ID_Continue}$]+)*$/u.test(rule)) {
    spot.report(`${quote(rule)} is no rule. Give a bare name such as "sort", or ${quoteAll(CONSTRUCTS, 'or')}.`);
  }
}
