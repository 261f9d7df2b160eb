import type { Draw } from '../../model/draw.js';
import type { ArgSchema, SchemaType } from '../../model/spec.js';
import { valueFromJson, type Value } from '../../model/value.js';
import { DIGITS, keyOf, LOWER, times, UPPER } from '../values.js';
import { drawMatch } from './pattern.js';
import { branchesOf, integerBounds, itemBounds, itemSchema, lengthBounds, numberBounds, typesOf } from './schema.js';

const ALPHABETS = [LOWER, 'abc', `${LOWER}${UPPER}`, `${LOWER}${UPPER}${DIGITS}      `].map((text) => [...text]);
const TRIES_FOR_A_NEW_ITEM = 30;

/** Draws a value. It may not fit (a lookahead, too few distinct items), so the caller checks it with `fits`. */
export function drawValue(schema: ArgSchema, draw: Draw): Value {
  if (schema.const !== undefined) return valueFromJson(schema.const);
  if (schema.enum) return valueFromJson(draw.pick(schema.enum));
  if (schema.oneOf) return drawValue(draw.pick(branchesOf(schema)), draw);
  const types = typesOf(schema);
  return drawOfType(types.length === 1 ? types[0]! : draw.pick(types), schema, draw);
}

function drawOfType(type: SchemaType, schema: ArgSchema, draw: Draw): Value {
  switch (type) {
    case 'null':
      return null;
    case 'boolean':
      return draw.int(0, 1) === 1;
    case 'integer':
      return draw.int(...integerBounds(schema));
    case 'number':
      return draw.float(...numberBounds(schema));
    case 'string':
      return drawString(schema, draw);
    case 'array':
      return schema.uniqueItems ? drawDistinctItems(schema, draw) : drawItems(schema, draw);
    case 'object': {
      const properties = Object.entries(schema.properties ?? {});
      return { kind: 'object', fields: properties.map(([name, field]) => [name, drawValue(field, draw)]) };
    }
  }
}

function drawString(schema: ArgSchema, draw: Draw): string {
  if (schema.pattern !== undefined) return drawMatch(schema.pattern, lengthBounds(schema), draw);
  const length = draw.int(...lengthBounds(schema));
  const alphabet = draw.pick(ALPHABETS);
  return times(length, () => draw.pick(alphabet)).join('');
}

/** Some arrays repeat their items on purpose, since in a wide range ties would never come up. */
function drawItems(schema: ArgSchema, draw: Draw): Value[] {
  const length = draw.int(...itemBounds(schema));
  const repeats = !schema.prefixItems && !schema.items?.enum && draw.int(0, 4) === 3;
  const items: Value[] = [];
  for (let index = 0; index < length; index++) {
    const isRepeat = repeats && index > 0 && draw.int(0, 2) === 0;
    items.push(isRepeat ? draw.pick(items) : drawValue(itemSchema(schema, index), draw));
  }
  return items;
}

function drawDistinctItems(schema: ArgSchema, draw: Draw): Value[] {
  const length = draw.int(...itemBounds(schema));
  const items = new Map<string, Value>();
  for (let tries = 0; items.size < length && tries < 200 + length * TRIES_FOR_A_NEW_ITEM; tries++) {
    const item = drawValue(itemSchema(schema, items.size), draw);
    items.set(keyOf(item), item);
  }
  return [...items.values()];
}
