import type { TypeShape } from '../../../model/signature.js';
import { isTagged, type Value } from '../../../model/value.js';
import type { Shape } from '../shapes/shape.js';
import type { InputClues } from './clues.js';

export const UNKNOWN: TypeShape = { kind: 'unknown' };

/** How a container learns the shape of what it holds. */
export type Learn = (samples: Value[], type: TypeShape, clues: InputClues) => Shape;

/** Samples of one sort are learnt together. A `constant` can only be repeated. */
export type ValueCategory =
  'number' | 'string' | 'boolean' | 'bigint' | 'array' | 'object' | 'map' | 'set' | 'constant';

export function categoryOf(value: Value): ValueCategory {
  if (Array.isArray(value)) return 'array';
  if (!isTagged(value)) return value === null ? 'constant' : (typeof value as ValueCategory);
  if (value.kind === 'bigint') return Number.isSafeInteger(Number(value.text)) ? 'bigint' : 'constant';
  return value.kind === 'object' || value.kind === 'map' || value.kind === 'set' ? value.kind : 'constant';
}

export function orAbsent(type: TypeShape): TypeShape {
  return { kind: 'union', options: [...(type.kind === 'union' ? type.options : [type]), { kind: 'undefined' }] };
}

export function isEmpty(shape: Shape): boolean {
  if (shape.kind === 'coded') return isEmpty(shape.inner);
  if (shape.kind === 'tuple') return shape.items.some(isEmpty);
  if (shape.kind === 'list') return shape.min > 0 && isEmpty(shape.items);
  return shape.kind === 'union' ? shape.options.every(isEmpty) : shape.kind === 'choice' && shape.values.length === 0;
}
