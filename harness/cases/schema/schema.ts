// This file reads a schema: its defaults for what is left out, the values that fit it, and its meaning in words.
import type { ArgSchema, SchemaType } from '../../model/spec.js';
import { isKind, valueFromJson, type Value } from '../../model/value.js';
import { isDistinct, keyOf } from '../values.js';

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

/** Whether a schema could have drawn a value. */
function fits(schema: ArgSchema, value: Value): boolean {
  const listed = schema.const === undefined ? schema.enum : [schema.const];
  if (listed) return listed.some((json) => json === value || keyOf(valueFromJson(json)) === keyOf(value));
  if (schema.oneOf) return branchesOf(schema).some((branch) => fits(branch, value));
  return typesOf(schema).some((type) => fitsType(type, schema, value));
}

export function allFit(schemas: ArgSchema[], values: Value[]): boolean {
  return schemas.length === values.length && schemas.every((schema, at) => fits(schema, values[at]!));
}

function fitsType(type: SchemaType, schema: ArgSchema, value: Value): boolean {
  switch (type) {
    case 'null':
      return value === null;
    case 'boolean':
      return typeof value === 'boolean';
    case 'integer':
      return Number.isInteger(value) && fitsType('number', schema, value);
    case 'number':
      return typeof value === 'number' && isWithin(value, numberBounds(schema));
    case 'string':
      if (typeof value !== 'string' || !isWithin([...value].length, lengthBounds(schema))) return false;
      return schema.pattern === undefined || regexOf(schema.pattern).test(value);
    case 'array':
      if (!Array.isArray(value) || !isWithin(value.length, itemBounds(schema))) return false;
      return (
        value.every((item, at) => fits(itemSchema(schema, at), item)) && (!schema.uniqueItems || isDistinct(value))
      );
    case 'object': {
      if (!isKind(value, 'object')) return false;
      const properties = schema.properties ?? {};
      const fieldFits = ([name, field]: [string, Value]): boolean =>
        Object.hasOwn(properties, name) && fits(properties[name]!, field);
      return value.fields.length === Object.keys(properties).length && value.fields.every(fieldFits);
    }
  }
}

function isWithin(value: number, [min, max]: SchemaBounds): boolean {
  return value >= min && value <= max;
}

/** JSON Schema reads a pattern with the `u` flag, but people also write `\-` and the like, which that refuses. */
export function regexOf(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'u');
  } catch {
    return new RegExp(pattern);
  }
}

/** Describes a schema in words, with the default bounds filled in. */
export function describeSchema(schema: ArgSchema): string {
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (schema.enum) return `one of ${schema.enum.map((json) => JSON.stringify(json)).join(', ')}`;
  const options = schema.oneOf
    ? branchesOf(schema).map(describeSchema)
    : typesOf(schema).map((type) => describeType(type, schema));
  return options.join(', or ');
}

export function describeCount([min, max]: SchemaBounds, noun: string): string {
  return `${min === max ? min : `${min} to ${max}`} ${noun}${max === 1 && min === 1 ? '' : 's'}`;
}

function describeType(type: SchemaType, schema: ArgSchema): string {
  switch (type) {
    case 'null':
      return 'null';
    case 'boolean':
      return 'true or false';
    case 'integer':
      return `an integer from ${integerBounds(schema).join(' to ')}`;
    case 'number':
      return `a number from ${numberBounds(schema).join(' to ')}`;
    case 'string':
      if (schema.pattern !== undefined) return `a string that matches /${schema.pattern}/`;
      return `a string of ${describeCount(lengthBounds(schema), 'character')}`;
    case 'array': {
      const size = describeCount(itemBounds(schema), schema.uniqueItems ? 'distinct item' : 'item');
      const first = schema.prefixItems ? `, starting [${schema.prefixItems.map(describeSchema).join('; ')}]` : '';
      const rest = schema.items || !schema.prefixItems ? `, each (${describeSchema(schema.items ?? {})})` : '';
      return `an array of ${size}${first}${rest}`;
    }
    case 'object': {
      const fields = Object.entries(schema.properties ?? {});
      return `{ ${fields.map(([name, field]) => `${name}: ${describeSchema(field)}`).join('; ')} }`;
    }
  }
}
