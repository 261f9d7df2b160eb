import type { ArgSchema, SchemaType } from '../../model/spec.js';
import { isTagged, valueFromJson, type Value } from '../../model/value.js';
import { isDistinct, keyOf } from '../values.js';
import {
  branchesOf,
  itemBounds,
  itemSchema,
  lengthBounds,
  numberBounds,
  typesOf,
  type SchemaBounds,
} from './bounds.js';
import { regexOf } from './pattern.js';

/** Whether a schema could have drawn a value. */
export function fits(schema: ArgSchema, value: Value): boolean {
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
      if (!isTagged(value) || value.kind !== 'object') return false;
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
