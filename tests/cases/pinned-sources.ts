// Schemas and generators that use every word and every method. Stored marks rest on what they draw.
import type { Draw } from '../../harness/model/draw.js';

export const PINNED_SOURCES: Record<string, object> = {
  numbers: { args: [{ minimum: -50, maximum: 5000 }, { type: 'number', minimum: 0, maximum: 1 }, {}] },
  texts: { args: [{ type: 'string', maxLength: 6 }, { pattern: '^[A-Z]{2}-\\d+(x|y)?$' }] },
  arrays: {
    args: [
      { items: { minimum: 1, maximum: 30 }, minItems: 1, maxItems: 5, uniqueItems: true },
      { prefixItems: [{ type: 'boolean' }, { enum: ['a', 'b', null] }, { const: 7 }] },
    ],
  },
  objects: {
    args: [{ properties: { id: { type: ['integer', 'null'] }, tag: { oneOf: [{ const: 'x' }, { maximum: 3 }] } } }],
  },
  where: { args: [{ minimum: 0, maximum: 9999 }], where: (n: number) => n % 37 === 5 },
  generator: {
    generator: (draw: Draw) => ({
      args: [draw.int(-9, 99), draw.float(0, 2), draw.pick(['a', 'b', 'c']), draw.shuffle([1, 2, 3, 4])],
    }),
  },
  'few inputs': {
    generator: (draw: Draw) => ({ args: [draw.int(1, 3)] }),
    reference(this: { seed: number }) {
      return this.seed % 6;
    },
  },
};
