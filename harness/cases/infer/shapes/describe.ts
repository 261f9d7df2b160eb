import { showValue } from '../../../model/show.js';
import { isUndefined, type Value } from '../../../model/value.js';
import { describeCount, describeSchema } from '../../schema/schema.js';
import { DIGITS, LOWER, UPPER } from '../../values.js';
import type { CodedShape, ListColumn, ListShape, Measure, Relation, Shape, Trait, TupleShape } from './shape.js';

const MOST_CHOICES = 14;

export function describeShape(shape: Shape): string {
  switch (shape.kind) {
    case 'choice':
      return describeChoice(shape.values);
    case 'number': {
      if (shape.min === shape.max) return String(shape.min);
      const range = `from ${shape.min} to ${shape.max}`;
      return shape.decimals === 0
        ? `an integer ${range}`
        : `a number ${range} with up to ${describeCount([shape.decimals, shape.decimals], 'decimal')}`;
    }
    case 'list':
      return `an array of ${describeList(shape, 'item')}`;
    case 'tuple':
      return `[${describeTuple(shape).join('; ')}]`;
    case 'schemas':
      return `new (${shape.args.map(describeSchema).join('; ')})`;
    case 'union':
      return shape.options.map(describeShape).join(', or ');
    case 'coded':
      return describeCoded(shape);
  }
}

/** Returns one line for each item, then one for each relation. */
export function describeTuple({ items, names, relations }: TupleShape): string[] {
  const lines = items.map((item, at) => `${names[at]}: ${describeShape(item)}`);
  return [...lines, ...relations.map((relation) => describeRelation(relation, names))];
}

function describeChoice(values: Value[]): string {
  const shown = values.slice(0, MOST_CHOICES).map((value) => (isUndefined(value) ? 'left out' : showValue(value)));
  const more = values.length > MOST_CHOICES ? ` and ${values.length - MOST_CHOICES} more` : '';
  return shown.length === 1 ? shown[0]! : `one of ${shown.join(', ')}${more}`;
}

function describeCoded({ codec, inner }: CodedShape): string {
  if (inner.kind === 'list' && codec.kind === 'characters' && inner.items.kind === 'choice') {
    const alphabet = (inner.items.values as string[]).toSorted().join('');
    const short = alphabet.replace(LOWER, 'a-z').replace(UPPER, 'A-Z').replace(DIGITS, '0-9');
    return `a string of ${describeSize(inner, 'character')} from ${showValue(short)}${describeTraits(inner)}`;
  }
  if (inner.kind === 'list' && codec.kind === 'separated') {
    return `a string joined by ${showValue(codec.separator)} from ${describeList(inner, 'part')}`;
  }
  if (inner.kind === 'list') {
    const what = codec.kind === 'set' ? 'a Set' : codec.kind === 'map' ? 'a Map' : 'an object';
    return `${what} of ${describeList(inner, codec.kind === 'set' ? 'item' : 'pair')}`;
  }
  if (inner.kind === 'tuple' && codec.kind === 'format') {
    const layout = codec.fixed.map((text, at) => text + (at < codec.slots.length ? `<${inner.names[at]}>` : ''));
    return `a string ${showValue(layout.join(''))} (${describeTuple(inner).join('; ')})`;
  }
  if (inner.kind === 'tuple') return `{ ${describeTuple(inner).join('; ')} }`;
  const written = codec.kind === 'roman' ? 'in Roman numerals' : codec.kind === 'bigint' ? 'as a bigint' : 'as text';
  return `${describeShape(inner)} ${written}`;
}

function describeList(list: ListShape, noun: string): string {
  return `${describeSize(list, noun)}${describeTraits(list)}, each (${describeShape(list.items)})`;
}

function describeSize({ min, max, traits }: ListShape, noun: string): string {
  const fixed = traits.find((trait) => trait.kind === 'length')?.length;
  return describeCount([fixed ?? min, fixed ?? max], noun);
}

function describeTraits({ traits }: ListShape): string {
  return traits.flatMap(describeTrait).reduce((text, trait) => `${text}, ${trait}`, '');
}

function describeTrait(trait: Trait): string[] {
  switch (trait.kind) {
    case 'sorted':
      return [`sorted${trait.descending ? ' downwards' : ''}${describeColumn(trait.column)}`];
    case 'distinct':
      return [`no two alike${describeColumn(trait.column)}`];
    case 'length':
      return [];
    case 'multiple':
      return [`in groups of ${trait.step}`];
    case 'holds':
      return [`with one of ${showValue(trait.anyOf.join(''))}`];
    case 'indexes':
      return [`none above the length${describeOffset(trait.slack)}`];
    case 'balanced':
      return ['with balanced brackets'];
    case 'no-leading-zero':
      return ['with no leading zeros'];
    case 'neighbours':
      return ['arranged as in the fixed tests'];
    default:
      return [trait.kind];
  }
}

function describeColumn(column: ListColumn): string {
  return column === 'items' ? '' : column === 'leaves' ? ' throughout' : ` in place ${column + 1}`;
}

function describeRelation(relation: Relation, names: string[]): string {
  const name = ({ at, of }: Measure): string => {
    const what = { value: '', length: 'length of ', parts: 'size of ', width: 'width of ', largest: 'largest in ' };
    return what[of] + names[at];
  };
  switch (relation.kind) {
    case 'compare':
      if (relation.operator === '<=' && relation.offset === -1)
        return `${name(relation.left)} < ${name(relation.right)}`;
      return `${name(relation.left)} ${relation.operator} ${name(relation.right)}${describeOffset(relation.offset)}`;
    case 'member':
      return `${names[relation.item]} occurs in ${names[relation.of]}`;
    case 'same-type':
      return `${names[relation.item]} and ${names[relation.of]} hold one type`;
    case 'triangle':
      return `${names.join(', ')} are the sides of a triangle`;
    case 'date':
      return `${names[relation.day]} is a day of the month ${names[relation.month]}`;
  }
}

function describeOffset(offset: number): string {
  return offset === 0 ? '' : ` ${offset < 0 ? '-' : '+'} ${Math.abs(offset)}`;
}
