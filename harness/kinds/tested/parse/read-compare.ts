import type { JsonNode } from '../../../course/json-node.js';
import { type CompareJson, defined } from '../../../course/spec-json.js';
import { quote } from '../../../course/wording.js';
import { nearest } from '../../../model/nearest.js';
import { messageOf } from '../../../model/problem.js';
import type { CompareSpec } from '../../../model/spec.js';

/** A relative tolerance alone would allow no rounding error where the expected value is 0. */
const LEAST_ABSOLUTE = 1e-12;

/** Taken as patterns, these would match nothing, and so let any output pass. */
const PRINTS_WORDS = new Map([
  ['loose', '"loose"'],
  ['true', 'true'],
  ['exact', 'true'],
  ['strict', 'true'],
  ['false', 'false'],
  ['ignore', 'false'],
]);

export function readCompare(node: JsonNode<CompareJson> | undefined): CompareSpec {
  if (!node) return {};
  const { tolerance, prints } = node.value;
  const isPattern = typeof prints === 'string' && prints !== 'loose';
  return defined({
    ...node.value,
    tolerance: tolerance === undefined ? undefined : readTolerance(tolerance),
    prints: isPattern ? readPattern(prints, node.at('prints')) : prints,
  });
}

function readTolerance(tolerance: NonNullable<CompareJson['tolerance']>): CompareSpec['tolerance'] {
  if (typeof tolerance === 'number') return { absolute: tolerance, relative: 0 };
  return { absolute: LEAST_ABSOLUTE, relative: 0, ...tolerance };
}

function readPattern(text: string, node: JsonNode<unknown>): CompareSpec['prints'] {
  const word = /^[a-z]+$/i.test(text) ? nearest(text, PRINTS_WORDS.keys()) : undefined;
  if (word) {
    const meant = PRINTS_WORDS.get(word);
    node.report(`"prints" is ${quote(text)}. Did you mean ${meant}? For a regular expression, write "/${text}/".`);
  }
  const [, pattern = text, flags = ''] = /^\/(.+)\/([a-z]*)$/s.exec(text) ?? [];
  const fault = patternFault(pattern, flags);
  if (fault) node.report(`"prints" ${fault}`);
  return { pattern, flags };
}

/** The rest of a sentence about a field that holds a broken regular expression. */
export function patternFault(pattern: string, flags: string): string | undefined {
  try {
    new RegExp(pattern, flags);
    return undefined;
  } catch (error) {
    const cause = messageOf(error).split(': ').at(-1);
    return `is not a valid regular expression: ${cause}. To match a sign such as ( itself, write \\\\(.`;
  }
}
