import { type Json, type Value, valueFromJson } from '../model/value.js';
import type { JsonNode } from './json-node.js';

export function readValue(node: JsonNode<Json | undefined>): Value | undefined {
  checkExpressions(node);
  return node.value === undefined ? undefined : valueFromJson(node.value);
}

export function readValues(node: JsonNode<Json[] | undefined>): Value[] | undefined {
  checkExpressions(node);
  return node.value?.map(valueFromJson);
}

/** A malformed `{"$ts": code}` would otherwise reach the code as a plain object, or lose its other fields. */
export function checkExpressions(node: JsonNode<unknown>): void {
  const members = node.members();
  for (const [key, member] of members) {
    if (key !== '$ts') checkExpressions(member);
    else if (typeof member.value !== 'string' || member.value.trim() === '') {
      member.report('"$ts" must be TypeScript in double quotes, as in {"$ts": "new Set([1])"}.');
    } else if (members.length > 1) {
      member.report('"$ts" must be the only field of its object. Move the others into the expression.');
    }
  }
}
