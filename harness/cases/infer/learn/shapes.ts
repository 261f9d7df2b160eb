// From the samples and the declared type of one place in the input to its shape.
import { groupBy } from '../../../model/group-by.js';
import type { TypeShape } from '../../../model/signature.js';
import { isTagged, UNDEFINED, type ObjectValue, type Value } from '../../../model/value.js';
import { distinct, keyOf } from '../../values.js';
import { decode } from '../shapes/codecs.js';
import { choice, coded, union, type Codec, type Shape } from '../shapes/shape.js';
import { learnArray, learnList } from './arrays.js';
import { categoryOf, isEmpty, UNKNOWN, type ValueCategory } from './categories.js';
import type { InputClues } from './clues.js';
import { learnNumber } from './numbers.js';
import { keyed, learnObjects, learnTable } from './objects.js';
import { learnText } from './texts.js';

const MOST_DEPTH = 12;

/** A shape with no values stands for a type that nothing can be made for, such as a callback with no sample. */
export function learnShape(samples: Value[], type: TypeShape, clues: InputClues): Shape {
  if (clues.depth > MOST_DEPTH) return choice(distinct(samples));
  const options = type.kind === 'union' ? type.options : [type];
  const isSpeltOut = samples.some((sample) => isTagged(sample) && sample.kind === 'expression');
  const listed = options.flatMap((option) => listedValues(option, isSpeltOut));
  const groups = groupBy(samples, (sample) =>
    listed.some((each) => keyOf(each) === keyOf(sample)) ? 'constant' : categoryOf(sample),
  );
  const constants = distinct([...listed, ...(groups.get('constant') ?? [])]);
  groups.delete('constant');
  // Where a sample had to be written as code, such as a tree with methods, its type's plain data will not do.
  // A type that no sample has, as in a JSDoc comment that is wrong, is not drawn either.
  const isShownOtherwise = options.length === 1 && (isSpeltOut || groups.size > 0);
  const declared = isShownOtherwise ? [] : options.flatMap(categoryOfType);
  const isOpen = samples.length === 0 && type.kind === 'unknown';
  const categories = [
    ...new Set<ValueCategory>([...groups.keys(), ...declared, ...(isOpen ? ['number' as const] : [])]),
  ];
  const shapes = categories.map((category) => {
    const types = options.filter((option) => categoryOfType(option)[0] === category);
    return learnCategory(category, groups.get(category) ?? [], types, clues);
  });
  const all = [...shapes, choice(constants)].filter((shape) => !isEmpty(shape));
  return all.length > 0 ? union(all) : choice([]);
}

function listedValues(type: TypeShape, isSpeltOut: boolean): Value[] {
  if (type.kind === 'literal') return [isSpeltOut && type.code ? { kind: 'expression', code: type.code } : type.value];
  return type.kind === 'null' ? [null] : type.kind === 'undefined' ? [UNDEFINED] : [];
}

function categoryOfType({ kind }: TypeShape): ValueCategory[] {
  if (kind === 'tuple' || kind === 'record') return [kind === 'tuple' ? 'array' : 'object'];
  return ['unknown', 'literal', 'union', 'other', 'null', 'undefined'].includes(kind) ? [] : [kind as ValueCategory];
}

function learnCategory(category: ValueCategory, samples: Value[], types: TypeShape[], clues: InputClues): Shape {
  const [type = UNKNOWN] = types;
  const opened = (codec: Codec): Value[][] => samples.map((sample) => decode(codec, sample) as Value[]);
  switch (category) {
    case 'number':
      return learnNumber(samples as number[], clues);
    case 'string':
      return learnText(samples as string[], clues);
    case 'bigint':
      return coded(
        { kind: 'bigint' },
        learnNumber(
          samples.map((sample) => decode({ kind: 'bigint' }, sample) as number),
          clues,
        ),
      );
    case 'array':
      return learnArray(
        samples as Value[][],
        types.length > 1 && samples.length > 0 ? UNKNOWN : type,
        clues,
        learnShape,
      );
    case 'set':
      return coded(
        { kind: 'set' },
        keyed(
          learnList(opened({ kind: 'set' }), type.kind === 'set' ? type.items : UNKNOWN, clues, learnShape),
          'items',
        ),
      );
    case 'map':
      return learnTable({ kind: 'map' }, opened({ kind: 'map' }), type, clues, learnShape);
    case 'object':
      return learnObjects(samples as ObjectValue[], types, clues, learnShape);
    default:
      return choice([false, true]);
  }
}
