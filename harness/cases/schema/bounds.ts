// This file gives the defaults for what a schema leaves out.
import type { ArgSchema, SchemaType } from '../../model/spec.js';

const NUMBER_SPAN = 100;
const LENGTH_SPAN = 10;

export type SchemaBounds = [min: number, max: number];

/** Without `type`, the other keywords decide. A schema with no keywords draws integers. */
export function typesOf(schema: ArgSchema): SchemaType[] {
  if (schema.type) return [schema.type].flat();
  const has = (...words: (keyof ArgSchema)[]): boolean => words.some((word) => schema[word] !== undefined);
  if (has('properties')) return ['object'];
  if (has('items', 'prefixItems', 'minItems', 'maxItems', 'uniqueItems')) return ['array'];
  if (has('pattern', 'minLength', 'maxLength')) return ['string'];
  return [[schema.minimum ?? 0, schema.maximum ?? 0].every(Number.isInteger) ? 'integer' : 'number'];
}

/** Returns each branch of a `oneOf`, merged with the keywords beside the `oneOf`. */
export function branchesOf({ oneOf = [], ...shared }: ArgSchema): ArgSchema[] {
  return oneOf.map((branch) => {
    const properties = shared.properties && { ...shared.properties, ...branch.properties };
    return { ...shared, ...branch, ...(properties && { properties }) };
  });
}

export function numberBounds({ minimum, maximum }: ArgSchema): SchemaBounds {
  return [minimum ?? Math.min(maximum ?? 0, 0) - NUMBER_SPAN, maximum ?? Math.max(minimum ?? 0, 0) + NUMBER_SPAN];
}

export function integerBounds(schema: ArgSchema): SchemaBounds {
  const [min, max] = numberBounds(schema);
  return [Math.max(Math.ceil(min), Number.MIN_SAFE_INTEGER), Math.min(Math.floor(max), Number.MAX_SAFE_INTEGER)];
}

export function lengthBounds({ minLength = 0, maxLength, pattern }: ArgSchema): SchemaBounds {
  return [minLength, maxLength ?? (pattern === undefined ? minLength + LENGTH_SPAN : Infinity)];
}

/** `prefixItems` alone is a tuple. */
export function itemBounds({ prefixItems, items, minItems, maxItems }: ArgSchema): SchemaBounds {
  const fixed = prefixItems?.length ?? 0;
  const min = minItems ?? Math.min(fixed, maxItems ?? fixed);
  return [min, maxItems ?? Math.max(min, fixed) + (prefixItems && !items ? 0 : LENGTH_SPAN)];
}

export function itemSchema(schema: ArgSchema, index: number): ArgSchema {
  return schema.prefixItems?.[index] ?? schema.items ?? {};
}
