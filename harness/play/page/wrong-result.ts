// Checks what a solution gives a page against the reference's types. A page that got another kind of value would
// stall, or show something false.
import type { Problem } from '../../model/problem.js';
import { showArguments, showValue } from '../../model/show.js';
import type { TypeShape } from '../../model/signature.js';
import { isKind, isUndefined, membersOf, numberOf, UNDEFINED, type Value } from '../../model/value.js';

const SHOWN_CHARACTERS = 120;
const collator = new Intl.Collator('en', { numeric: true, ignorePunctuation: true });

function fits(value: Value, type: TypeShape): boolean {
  switch (type.kind) {
    case 'unknown':
    case 'other':
      return true;
    case 'string':
    case 'boolean':
      return typeof value === type.kind;
    case 'number':
      return numberOf(value) !== undefined;
    case 'null':
      return value === null;
    case 'bigint':
    case 'undefined':
      return isKind(value, type.kind);
    case 'literal':
      return (numberOf(value) ?? value) === type.value;
    case 'union':
      return type.options.some((option) => fits(value, option));
    default:
      return holdsWhatFits(value, type);
  }
}

function holdsWhatFits(value: Value, type: TypeShape): boolean {
  if (Array.isArray(value)) {
    if (type.kind === 'array') return value.every((item) => fits(item, type.items));
    if (type.kind !== 'tuple' || value.length !== type.items.length) return false;
    return type.items.every((item, at) => fits(value[at]!, item));
  }
  if (isKind(value, 'set')) return type.kind === 'set' && value.items.every((item) => fits(item, type.items));
  if (isKind(value, 'map'))
    return type.kind === 'map' && value.entries.every(([key, item]) => fits(key, type.keys) && fits(item, type.values));
  if (!isKind(value, 'object')) return false;
  const members = new Map(membersOf(value));
  if (type.kind === 'record') return [...members.values()].every((item) => fits(item, type.values));
  if (type.kind !== 'object') return false;
  return type.fields.every(({ name, type: field, optional }) => {
    const member = members.has(name) ? members.get(name)! : UNDEFINED;
    return (optional && isUndefined(member)) || fits(member, field);
  });
}

/** Writes a type as TypeScript does. */
function typeText(type: TypeShape): string {
  switch (type.kind) {
    case 'literal':
      return showValue(type.value);
    case 'other':
      return type.text;
    case 'union':
      return optionsOf(type.options).map(typeText).join(' | ');
    case 'array':
      return type.items.kind === 'union' ? `(${typeText(type.items)})[]` : `${typeText(type.items)}[]`;
    case 'tuple':
      return `[${type.items.map(typeText).join(', ')}]`;
    case 'set':
      return `Set<${typeText(type.items)}>`;
    case 'map':
    case 'record':
      return `${type.kind === 'map' ? 'Map' : 'Record'}<${typeText(type.keys)}, ${typeText(type.values)}>`;
    case 'object':
      return `{ ${type.fields.map(({ name, optional, type: field }) => `${name}${optional ? '?' : ''}: ${typeText(field)}`).join('; ')} }`;
    default:
      return type.kind;
  }
}

/** The compiler's order is arbitrary. This one is alphabetical, with `null` and `undefined` last. */
function optionsOf(options: TypeShape[]): TypeShape[] {
  const isEmpty = ({ kind }: TypeShape): number => Number(kind === 'null' || kind === 'undefined');
  return options.toSorted((a, b) => isEmpty(a) - isEmpty(b) || collator.compare(typeText(a), typeText(b)));
}

function typeWords(type: TypeShape): string {
  if (type.kind === 'union')
    return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(optionsOf(type.options).map(typeWords));
  if (type.kind === 'boolean') return '`true` or `false`';
  if (['number', 'string', 'bigint'].includes(type.kind)) return `a ${type.kind}`;
  if (type.kind === 'array' || type.kind === 'tuple') return `an array of the type \`${typeText(type)}\``;
  if (['literal', 'null', 'undefined'].includes(type.kind)) return `\`${typeText(type)}\``;
  return `a value of the type \`${typeText(type)}\``;
}

/** Describes a value that does not fit its type. `args` is absent for a member that was read and not called. */
export function wrongResult(
  { name, args }: { name: string; args?: Value[] },
  value: Value,
  type: TypeShape,
): (Problem & { hint?: string }) | undefined {
  if (fits(value, type)) return undefined;
  const [got, wanted] = [`\`${showValue(value, [], SHOWN_CHARACTERS)}\``, typeWords(type)];
  if (!args) return { message: `\`${name}\` is ${got}, but it should be ${wanted}.` };
  return {
    message: `\`${name}(${showArguments(args, SHOWN_CHARACTERS)})\` returned ${got}, but it should return ${wanted}.`,
    hint: isUndefined(value) ? 'Check that it always ends with `return` and a value.' : undefined,
  };
}
