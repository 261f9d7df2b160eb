import type { JsonNode } from '../../../course/json-node.js';
import { quote, quoteAll } from '../../../course/wording.js';
import { nearest } from '../../../model/nearest.js';
import type { Rules } from '../../../model/spec.js';

const CONSTRUCTS = ['loop', 'recursion', 'let', 'var', 'mutation', 'any-type'];

/** Taken as names, these words would match nothing, so the rule would never be broken, or always be. */
const COMMON_MISTAKES: [pattern: RegExp, construct: string][] = [
  [/^(loops?|((for|while|do)(.?loops?)?))$/i, 'loop'],
  [/^recursi(ve|ons?)$/i, 'recursion'],
];

export function readRules(node: JsonNode<Partial<Rules>> | undefined): Rules | undefined {
  if (!node) return undefined;
  const { forbid = [], require = [] } = node.value;
  const forbidden = new Set(forbid);
  [...node.itemsOf('forbid'), ...node.itemsOf('require')].forEach(checkRule);
  for (const rule of node.itemsOf('require').filter(({ value }) => forbidden.has(value))) {
    rule.report(`${quote(rule.value)} is both forbidden and required. Remove one of them.`);
  }
  return { forbid, require };
}

function checkRule(node: JsonNode<string>): void {
  const rule = node.value;
  if (CONSTRUCTS.includes(rule)) return;
  // The other constructs look like real names, so typos of those are found later, from the reference's names.
  const meant =
    COMMON_MISTAKES.find(([pattern]) => pattern.test(rule))?.[1] ?? nearest(rule, ['recursion', 'any-type']);
  if (meant) {
    node.report(`${quote(rule)} is not a construct. Did you mean "${meant}"?`);
  } else if (!/^[\p{ID_Continue}$]+(\.[\p{ID_Continue}$]+)*$/u.test(rule)) {
    node.report(`${quote(rule)} is no rule. Give a bare name such as "sort", or ${quoteAll(CONSTRUCTS, 'or')}.`);
  }
}
