import type { ArgSchema, SchemaType } from '../../model/spec.js';
import {
  branchesOf,
  integerBounds,
  itemBounds,
  lengthBounds,
  numberBounds,
  typesOf,
  type SchemaBounds,
} from './bounds.js';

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
