import type { Value } from '../../../model/value.js';
import { allFit } from '../../schema/fits.js';
import { keyOf } from '../../values.js';
import { decode } from './codecs.js';
import { isRelated } from './relations.js';
import type { NumberShape, Shape } from './shape.js';
import { hasTrait } from './traits.js';

/** Says whether a value fits a shape. Every drawn, varied or shrunk input must pass this check. */
export function admits(shape: Shape, value: Value): boolean {
  switch (shape.kind) {
    case 'choice':
      if (typeof value !== 'object') return shape.values.includes(value);
      return shape.values.some((each) => keyOf(each) === keyOf(value));
    case 'number':
      return typeof value === 'number' && value >= shape.min && value <= shape.max && rounded(shape, value) === value;
    case 'list':
      if (!Array.isArray(value) || value.length < shape.min || value.length > shape.max) return false;
      return value.every((item) => admits(shape.items, item)) && shape.traits.every((trait) => hasTrait(value, trait));
    case 'tuple':
      if (!Array.isArray(value) || value.length !== shape.items.length) return false;
      if (!shape.items.every((item, at) => admits(item, value[at]!))) return false;
      return shape.relations.every((relation) => isRelated(value, relation, shape.items));
    case 'schemas':
      return Array.isArray(value) && allFit(shape.args, value);
    case 'union':
      return shape.options.some((option) => admits(option, value));
    case 'coded': {
      const inner = decode(shape.codec, value);
      return inner !== undefined && admits(shape.inner, inner);
    }
  }
}

export function rounded({ decimals }: NumberShape, value: number): number {
  return (decimals === 0 ? Math.round(value) : Number(value.toFixed(decimals))) + 0;
}
