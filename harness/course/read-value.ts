import { type Json, type Value, valueFromJson } from '../model/value.js';
import type { JsonNode } from './json-node.js';

export function readValue(spot: JsonNode<Json | undefined>): Value | undefined {
  checkExpressions(spot);
  return spot.value === undefined ? undefined : valueFromJson(spot.value);
}

export function readValues(spot: JsonNode<Json[] | undefined>): Value[] | undefined {
  checkExpressions(spot);
  return spot.value?.map(valueFromJson);
}

/** A malformed `{"$ts": code}` would otherwise reach the code as a plain object, or lose its other fields. */
export function checkExpressions(spot: JsonNode<unknown>): void {
  const members = spot.members();
  for (const [key, member] of members) {
    if (key !== '$ts') checkExpressions(member);
    else if (typeof member.value !== 'string' || member.value.trim() === '') {
      member.report('"$ts" must be TypeScript in double quotes, as in {"$ts": "new Set([1])"}.');
    } else if (members.length > 1) {
      member.report('"$ts" must be the only field of its object. Move the others into the expression.');
    }
  }
}
