import type { DefinedError, ErrorObject } from 'ajv';
import { didYouMean, joinWords, quote, quoteAll } from './wording.js';

const TYPE_WORDS: Record<string, string> = {
  string: 'a text in double quotes',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list, [ … ]',
  object: 'an object, { … }',
};

const BOUND_WORDS = { '>=': 'at least', '>': 'more than', '<=': 'at most', '<': 'less than' };

/** One of ajv's errors as a sentence that names the field, what it must be and what it is. */
export function describeSchemaError(error: ErrorObject, label: string, root: Schema): string {
  const schema = error.parentSchema as Schema;
  if (error.keyword === 'additionalProperties') {
    return describeUnknownWord(error.params.additionalProperty as string, schema, root);
  }
  return `${label.charAt(0).toUpperCase()}${label.slice(1)} ${complaint(error as DefinedError, schema)}`;
}

function complaint(error: DefinedError, schema: Schema): string {
  const actual = `but it is ${quote(error.data)}.`;
  switch (error.keyword) {
    case 'type': {
      const types = [error.params.type].flat();
      const expected = types.map((type) => TYPE_WORDS[type] ?? type);
      return `must be ${joinWords(expected, 'or')}, ${actual}${typeAdvice(types, error.data)}`;
    }
    case 'enum': {
      const allowed: unknown[] = error.params.allowedValues;
      return `must be ${quoteAll(allowed, 'or')}, ${actual}${choiceAdvice(allowed, error.data)}`;
    }
    case 'minimum':
    case 'maximum':
    case 'exclusiveMinimum':
      return `must be ${BOUND_WORDS[error.params.comparison]} ${error.params.limit}, ${actual}`;
    case 'required':
      return `needs ${quote(error.params.missingProperty)}. ${schema.properties?.[error.params.missingProperty]?.description}`;
    case 'minLength':
    case 'minItems':
      return `must not be empty. ${schema.description ?? 'Fill it in or remove it.'}`;
    case 'maxItems':
      return `may hold ${error.params.limit} items at most, but it has ${(error.data as unknown[]).length}. Split them up.`;
    case 'minProperties':
      return `needs ${quoteAll(Object.keys(schema.properties ?? {}), 'or')}.`;
    case 'maxProperties':
      return `takes only one of ${quoteAll(Object.keys(schema.properties ?? {}), 'and')}, ${actual}`;
    default:
      return `${schema.patternErrorMessage ?? 'is not valid'}, ${actual}`;
  }
}

function typeAdvice(types: string[], data: unknown): string {
  const isQuoted = (pattern: RegExp): boolean => typeof data === 'string' && pattern.test(data);
  const wantsNumber = types.includes('number') || types.includes('integer');
  if ((wantsNumber && isQuoted(/^-?[\d.]+$/)) || (types.includes('boolean') && isQuoted(/^(true|false)$/))) {
    return ' Remove the quotes.';
  }
  if (types.includes('array') && data !== null) return ` Did you mean [${quote(data)}]?`;
  return types.includes('string') && Array.isArray(data) ? ' Write one text, with \\n between its lines.' : '';
}

function choiceAdvice(allowed: unknown[], data: unknown): string {
  if (typeof data !== 'string') return '';
  if (allowed.map(String).includes(data)) return ' Remove the quotes.';
  const words = allowed.filter((choice) => typeof choice === 'string');
  const guess = didYouMean(data, words) ?? didYouMean(words.find((word) => word.startsWith(data)) ?? data, words);
  return guess ? ` ${guess}` : '';
}

/** The parts of our JSON Schemas that messages draw on. */
export interface Schema {
  description?: string;
  patternErrorMessage?: string;
  properties?: Record<string, Schema>;
  items?: Schema;
}

/** What other autograders, and JSON Schema itself, call our fields. */
const OTHER_NAMES: Record<string, string[]> = {
  marks: ['points', 'score', 'grade'],
  weight: ['points', 'mark', 'marks'],
  prompt: ['description', 'question', 'text'],
  name: ['description', 'title'],
  title: ['name'],
  tests: ['cases', 'testcases'],
  args: ['arguments', 'input', 'inputs', 'params'],
  returns: ['expected', 'expect', 'result'],
  prints: ['output', 'stdout'],
  display: ['hidden', 'visible'],
  limits: ['timeout', 'timelimit'],
  due: ['deadline', 'duedate'],
  timeZone: ['tz', 'zone'],
  bonus: ['extracredit', 'extra'],
  groups: ['teams'],
  lateDays: ['slipdays', 'gracedays', 'late'],
  roster: ['students'],
  minimum: ['min', 'exclusiveminimum'],
  maximum: ['max', 'exclusivemaximum'],
  oneOf: ['anyof'],
};

/** Says what an unknown field most likely stands for: a typo, another tool's word, or a field of another level. */
function describeUnknownWord(word: string, schema: Schema, root: Schema): string {
  const known = Object.keys(schema.properties ?? {}).filter((name) => name !== '$schema');
  const ours = known.find((name) => OTHER_NAMES[name]?.includes(word.toLowerCase()));
  const home = ours ? undefined : homeOf(word, root, 'at the top level of the file');
  if (home) return `${quote(word)} does not belong here. Put it ${home}.`;
  const advice = didYouMean(ours ?? word, known) ?? `The words here are ${quoteAll(known, 'and')}.`;
  return `${quote(word)} is not a known word. ${advice}`;
}

function homeOf(word: string, schema: Schema, where: string): string | undefined {
  const fields = schema.properties ?? {};
  if (Object.hasOwn(fields, word)) return where;
  const homes = Object.entries(fields).map(([name, field]) =>
    field.items ? homeOf(word, field.items, `in an entry of "${name}"`) : homeOf(word, field, `inside "${name}"`),
  );
  return homes.find((home) => home !== undefined);
}
