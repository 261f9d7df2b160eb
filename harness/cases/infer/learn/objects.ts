import { groupBy } from '../../../model/group-by.js';
import type { TypeShape } from '../../../model/signature.js';
import type { Field, ObjectValue, Value } from '../../../model/value.js';
import { isUndefined, keyOf } from '../../values.js';
import { decode } from '../shapes/codecs.js';
import {
  choice,
  coded,
  union,
  type Codec,
  type ListShape,
  type Shape,
  type Trait,
  type TupleShape,
} from '../shapes/shape.js';
import { learnList, learnTuple } from './arrays.js';
import { orAbsent, UNKNOWN, type Learn } from './categories.js';
import { inside, type InputClues } from './clues.js';
import { learnText } from './texts.js';

/** The list behind a Set, Map or record. Its order and size in the samples mean nothing. */
export function keyed(list: ListShape, column: 'items' | 0): ListShape {
  const valueTraits = list.traits.filter((trait) => trait.kind === 'distinct' && trait.column === 1);
  const distinctKeys: Trait = { kind: 'distinct', column };
  return { ...list, traits: [distinctKeys, ...valueTraits] };
}

export function learnTable(codec: Codec, tables: Value[][], type: TypeShape, clues: InputClues, learn: Learn): Shape {
  const [keys, values] = 'keys' in type ? [type.keys, type.values] : [UNKNOWN, UNKNOWN];
  const pairs = learnList(tables, { kind: 'tuple', items: [keys, values] }, clues, learn);
  if (pairs.items.kind !== 'tuple') return choice([]);
  const [key, value] = pairs.items.items as [Shape, Shape];
  const isNumbered = codec.kind === 'record' && keys.kind === 'number';
  const keyShape = isNumbered
    ? learnText([...tables.flat().map((pair) => (pair as Field)[0]), '1', '2'], inside(clues))
    : key;
  const items: TupleShape = { kind: 'tuple', items: [keyShape, value], names: ['key', 'value'], relations: [] };
  return coded(codec, keyed({ ...pairs, items }, 0));
}

export function learnObjects(objects: ObjectValue[], types: TypeShape[], clues: InputClues, learn: Learn): Shape {
  const declared = types.filter((type) => type.kind === 'object');
  if (declared.length > 0) {
    return union(
      declared.map((type) =>
        learnFields(
          objects.filter((object) => isOfType(object, type)),
          type.fields,
          clues,
          learn,
        ),
      ),
    );
  }
  const layouts = groupBy(objects, ({ fields }) => keyOf(fields.map(([name]) => name).sort()));
  const names = objects.flatMap(({ fields }) => fields.map(([name]) => name));
  const isNamedInCode = names.some((name) => name.length > 1 && clues.constants.names.includes(name));
  const isRecord = types[0]?.kind === 'record' || (layouts.size > 1 && !isNamedInCode);
  if (isRecord) {
    const type: TypeShape = types[0] ?? { kind: 'record', keys: { kind: 'string' }, values: UNKNOWN };
    return learnTable(
      { kind: 'record' },
      objects.map(({ fields }) => fields),
      type,
      clues,
      learn,
    );
  }
  const fieldsOf = ({ fields }: ObjectValue): DeclaredField[] =>
    fields.map(([name]) => ({ name, type: UNKNOWN, optional: false }));
  return union([...layouts.values()].map((group) => learnFields(group, fieldsOf(group[0]!), clues, learn)));
}

type DeclaredField = Extract<TypeShape, { kind: 'object' }>['fields'][number];

/** Tells the members of a union apart, by their fields and their tags. */
function isOfType(object: ObjectValue, { fields }: { fields: DeclaredField[] }): boolean {
  const given = new Map(object.fields.filter(([, value]) => !isUndefined(value)));
  return fields.every(({ name, type, optional }) =>
    given.has(name) ? type.kind !== 'literal' || type.value === given.get(name) : optional,
  );
}

function learnFields(objects: ObjectValue[], fields: DeclaredField[], clues: InputClues, learn: Learn): Shape {
  const names = [
    ...new Set([
      ...fields.map(({ name }) => name),
      ...objects.flatMap((object) => object.fields.map(([name]) => name)),
    ]),
  ];
  const codec: Codec = { kind: 'object', names };
  const types = fields.map(({ type, optional }) => (optional ? orAbsent(type) : type));
  const rows = objects.map((object) => decode(codec, object) as Value[]);
  return coded(codec, learnTuple(rows, types, names, inside(clues), learn));
}
