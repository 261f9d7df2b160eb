import { isTagged, isUndefined, UNDEFINED, type Field, type Value } from '../../../model/value.js';
import { keyOf, times } from '../../values.js';
import type { Codec, Shape } from './shape.js';

const ROMAN_PLACES = ['M', 'CDM', 'XLC', 'IVX'];
/** These spell the digits 0 to 9. In each, 0, 1 and 2 stand for the place's letters for one, five and ten. */
const ROMAN_DIGITS = ['', '0', '00', '000', '01', '1', '10', '100', '1000', '02'];

/** Returns the value that a coded value stands for, or undefined if it is not written that way. */
export function decode(codec: Codec, value: Value): Value | undefined {
  if (typeof value === 'string') return decodeText(codec, value);
  if (Array.isArray(value)) return codec.kind === 'arguments' ? decodeArguments(codec, value) : undefined;
  if (!isTagged(value)) return undefined;
  if (codec.kind === 'bigint' && value.kind === 'bigint') return Number(value.text);
  if (codec.kind === 'set' && value.kind === 'set') return value.items;
  if (codec.kind === 'map' && value.kind === 'map') return value.entries;
  if (codec.kind === 'record' && value.kind === 'object') return value.fields;
  if (codec.kind !== 'object' || value.kind !== 'object') return undefined;
  const fields = new Map(value.fields);
  if (value.fields.some(([name]) => !codec.names.includes(name))) return undefined;
  return codec.names.map((name) => (fields.has(name) ? fields.get(name)! : UNDEFINED));
}

export function encode(codec: Codec, inner: Value): Value {
  const list = inner as Value[];
  switch (codec.kind) {
    case 'characters':
      return list.join('');
    case 'separated':
      return [...list, ...(codec.isEnded ? [''] : [])].join(codec.separator);
    case 'format':
      return codec.fixed.map((text, at) => text + String(list[at] ?? '')).join('');
    case 'numeral':
      return String(inner).padStart(codec.width, '0');
    case 'roman':
      return romanOf(inner as number);
    case 'bigint':
      return { kind: 'bigint', text: String(BigInt(inner as number)) };
    case 'set':
      return { kind: 'set', items: list };
    case 'map':
      return { kind: 'map', entries: list as [Value, Value][] };
    case 'record':
      return { kind: 'object', fields: list as Field[] };
    case 'object': {
      const fields = codec.names.map((name, at): Field => [name, list[at]!]);
      return { kind: 'object', fields: fields.filter(([, field]) => !isUndefined(field)) };
    }
    case 'arguments': {
      const args = [...list.slice(0, codec.count), ...(codec.rest ? (list[codec.count] as Value[]) : [])];
      return args.slice(0, args.findLastIndex((arg) => !isUndefined(arg)) + 1);
    }
  }
}

/** Undoes all the codecs of a shape. */
export function decodeAll(shape: Shape, value: Value): Value | undefined {
  if (shape.kind !== 'coded') return value;
  const inner = decode(shape.codec, value);
  return inner === undefined ? undefined : decodeAll(shape.inner, inner);
}

function decodeArguments({ count, rest }: { count: number; rest: boolean }, args: Value[]): Value | undefined {
  if (!rest && args.length > count) return undefined;
  const named = times(count, (at) => (at < args.length ? args[at]! : UNDEFINED));
  return rest ? [...named, args.slice(count)] : named;
}

function decodeText(codec: Codec, text: string): Value | undefined {
  switch (codec.kind) {
    case 'characters':
      return [...text];
    case 'separated': {
      const parts = text === '' ? [] : text.split(codec.separator);
      return codec.isEnded && parts.pop() ? undefined : parts;
    }
    case 'format': {
      const { fixed, runs } = splitRuns(text);
      return keyOf(fixed) === keyOf(codec.fixed) ? runs : undefined;
    }
    case 'numeral':
      return Number.isFinite(Number(text)) && encode(codec, Number(text)) === text ? Number(text) : undefined;
    case 'roman':
      return numberOfRoman(text);
    default:
      return undefined;
  }
}

/** Splits a text into its runs of digits or letters, and the fixed text around them. */
export function splitRuns(text: string): { fixed: string[]; runs: string[] } {
  const pieces = text.split(/(\d+|\p{L}+)/u);
  return { fixed: pieces.filter((_, at) => at % 2 === 0), runs: pieces.filter((_, at) => at % 2 === 1) };
}

function romanOf(number: number): string {
  const digits = [...String(number).padStart(4, '0')];
  const spell = (digit: string, at: number): string =>
    ROMAN_DIGITS[Number(digit)]!.replace(/\d/g, (letter) => ROMAN_PLACES[at]?.[Number(letter)] ?? '');
  return digits.map(spell).join('');
}

function numberOfRoman(text: string): number | undefined {
  const worth = [...text].map((letter) => [1, 5, 10, 50, 100, 500, 1000]['IVXLCDM'.indexOf(letter)] ?? NaN);
  const number = worth.reduce((total, each, at) => total + (each < (worth[at + 1] ?? 0) ? -each : each), 0);
  return number > 0 && number < 4000 && romanOf(number) === text ? number : undefined;
}
