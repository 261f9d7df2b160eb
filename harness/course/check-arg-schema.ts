import type { ArgSchema, SchemaType } from '../model/spec.js';
import { patternFault } from './read-compare.js';
import { checkExpressions } from './read-value.js';
import type { JsonNode } from './json-node.js';
import { quoteAll } from './wording.js';

const RANGES = [
  ['minimum', 'maximum'],
  ['minLength', 'maxLength'],
  ['minItems', 'maxItems'],
] as const;

const WORDS_OF_TYPE: Record<SchemaType, (keyof ArgSchema)[]> = {
  null: [],
  boolean: [],
  integer: ['minimum', 'maximum'],
  number: ['minimum', 'maximum'],
  string: ['minLength', 'maxLength', 'pattern'],
  array: ['minItems', 'maxItems', 'items', 'prefixItems', 'uniqueItems'],
  object: ['properties'],
};

const TYPED_WORDS = [...new Set(Object.values(WORDS_OF_TYPE).flat())];

/** Reports what no value can satisfy, and words that would be ignored. */
export function checkArgSchema(spot: JsonNode<ArgSchema>): void {
  checkRanges(spot);
  checkWordsFitType(spot);
  const { pattern } = spot.value;
  const fault = pattern !== undefined && patternFault(pattern, 'u') && patternFault(pattern, '');
  if (fault) spot.at('pattern').report(`"pattern" ${fault}`);
  [spot.at('enum'), spot.at('const')].forEach(checkExpressions);

  const fields = spot.at('properties').members();
  const parts = [spot.optional('items'), ...spot.itemsOf('prefixItems'), ...spot.itemsOf('oneOf')];
  for (const part of [...parts, ...fields.map(([, field]) => field as JsonNode<ArgSchema>)]) {
    if (part?.value) checkArgSchema(part);
  }
}

function checkRanges(spot: JsonNode<ArgSchema>): void {
  for (const [low, high] of RANGES) {
    const { [low]: least = -Infinity, [high]: most = Infinity } = spot.value;
    if (least > most) spot.at(low).report(`"${low}" (${least}) is above "${high}" (${most}). Swap them or change one.`);
  }
  const { type, minimum = -Infinity, maximum = Infinity } = spot.value;
  if (type === 'integer' && minimum <= maximum && Math.ceil(minimum) > maximum) {
    spot.at('minimum').report(`No integer lies from ${minimum} to ${maximum}. Widen the range, or use "number".`);
  }
}

function checkWordsFitType(spot: JsonNode<ArgSchema>): void {
  if (spot.value.type === undefined) return;
  const types = [spot.value.type].flat();
  const fitting = [...new Set(types.flatMap((type) => WORDS_OF_TYPE[type]))];
  const advice = fitting.length > 0 ? `Use ${quoteAll(fitting, 'or')}.` : 'Remove it.';
  for (const word of spot.present(TYPED_WORDS).filter((word) => !fitting.includes(word))) {
    spot.at(word).report(`"${word}" says nothing about the type ${quoteAll(types, 'or')}. ${advice}`);
  }
}
