import type { JsonNode } from '../../../course/json-node.js';
import { checkExpressions } from '../../../course/read-value.js';
import { quoteAll } from '../../../course/wording.js';
import type { ArgSchema, SchemaType } from '../../../model/spec.js';
import { patternFault } from './read-compare.js';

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
export function checkArgSchema(node: JsonNode<ArgSchema>): void {
  checkRanges(node);
  checkWordsFitType(node);
  const { pattern } = node.value;
  const fault = pattern !== undefined && patternFault(pattern, 'u') && patternFault(pattern, '');
  if (fault) node.at('pattern').report(`"pattern" ${fault}`);
  [node.at('enum'), node.at('const')].forEach(checkExpressions);

  const fields = node.at('properties').members();
  const parts = [node.optional('items'), ...node.itemsOf('prefixItems'), ...node.itemsOf('oneOf')];
  for (const part of [...parts, ...fields.map(([, field]) => field as JsonNode<ArgSchema>)]) {
    if (part?.value) checkArgSchema(part);
  }
}

function checkRanges(node: JsonNode<ArgSchema>): void {
  for (const [low, high] of RANGES) {
    const { [low]: least = -Infinity, [high]: most = Infinity } = node.value;
    if (least > most) node.at(low).report(`"${low}" (${least}) is above "${high}" (${most}). Swap them or change one.`);
  }
  const { type, minimum = -Infinity, maximum = Infinity } = node.value;
  if (type === 'integer' && minimum <= maximum && Math.ceil(minimum) > maximum) {
    node.at('minimum').report(`No integer lies from ${minimum} to ${maximum}. Widen the range, or use "number".`);
  }
}

function checkWordsFitType(node: JsonNode<ArgSchema>): void {
  if (node.value.type === undefined) return;
  const types = [node.value.type].flat();
  const fitting = [...new Set(types.flatMap((type) => WORDS_OF_TYPE[type]))];
  const advice = fitting.length > 0 ? `Use ${quoteAll(fitting, 'or')}.` : 'Remove it.';
  for (const word of node.present(TYPED_WORDS).filter((word) => !fitting.includes(word))) {
    node.at(word).report(`"${word}" says nothing about the type ${quoteAll(types, 'or')}. ${advice}`);
  }
}
