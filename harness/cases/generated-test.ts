import type { Action, Call, DrawSource } from '../model/case.js';
import type { Instructor } from '../model/instructor.js';
import { nearest } from '../model/nearest.js';
import type { Subject } from '../model/spec.js';
import { isKind, isTagged, taggedWithin, type Field, type Value } from '../model/value.js';
import { DrawError, type CandidateInput, type Input } from './drawn-case.js';
import { mapChildren } from './values.js';

type TestFields = Map<string, Value>;

const FIELDS = ['args', 'code', 'new', 'calls', 'stdin', 'files', 'seed'];

const WANTED: Record<Subject['kind'], string> = {
  function: '{ args: [...] } or { code: "..." }',
  class: '{ new: [...], calls: [...] } or { code: "..." }',
  program: '{ stdin: "..." }',
};

export async function runGenerator(
  { name, subject }: { name: string; subject: Subject['kind'] },
  sources: DrawSource[],
  instructor: Instructor,
): Promise<(CandidateInput | DrawError)[]> {
  return (await instructor.generate(name, sources)).map((result) => {
    if (result.kind === 'failed') return new DrawError(`The generator ${name} failed: ${result.message}`);
    try {
      return { input: inputOfTest(result.test, subject), tape: result.tape };
    } catch (error) {
      if (error instanceof DrawError) return new DrawError(`The generator ${name} ${error.message}`);
      throw error;
    }
  });
}

/** Reads the test that a generator returned. An error's message continues the sentence "The generator …". */
function inputOfTest(test: Value, subject: Subject['kind']): Input {
  const fields = fieldsOf(test);
  if (!fields) throw new DrawError(`returned ${nameOf(test)}. It must return a test, such as ${WANTED[subject]}.`);
  const unknownField = [...fields.keys()].find((name) => !FIELDS.includes(name));
  if (unknownField !== undefined) {
    const meant = nearest(unknownField, FIELDS);
    const wayOut = meant
      ? `Did you mean "${meant}"?`
      : `A test is ${WANTED[subject]}, and the reference gives its result.`;
    throw new DrawError(`returned a test with the field "${unknownField}". ${wayOut}`);
  }
  const input: Input = { call: callOf(fields, subject) };
  if (fields.has('stdin')) input.stdin = text(fields.get('stdin')!, 'stdin');
  if (fields.has('files')) input.files = filesOf(fields.get('files')!);
  if (fields.has('seed')) input.seed = seedOf(fields.get('seed')!);
  return input;
}

function callOf(fields: TestFields, subject: Subject['kind']): Call {
  const given = ['args', 'code', 'new', 'calls'].filter((name) => fields.has(name));
  const only = (...allowed: string[]): boolean => given.every((name) => allowed.includes(name));
  const list = (name: string): Value[] => listOf(fields.get(name) ?? [], name);
  if (subject === 'program' && only()) return { kind: 'program' };
  if (fields.has('code') && only('code')) return { kind: 'code', code: text(fields.get('code')!, 'code') };
  if (subject === 'function' && fields.size > 0 && only('args')) {
    return { kind: 'function', args: list('args').map(argumentOf) };
  }
  if (subject === 'class' && given.length > 0 && only('new', 'calls')) {
    return { kind: 'class', args: list('new').map(argumentOf), actions: list('calls').map(actionOf) };
  }
  throw new DrawError(
    `returned { ${[...fields.keys()].join(', ')} }, but a test of a ${subject} is ${WANTED[subject]}.`,
  );
}

function actionOf(value: Value): Action {
  if (Array.isArray(value) && typeof value[0] === 'string') {
    return { kind: 'call', method: value[0], args: value.slice(1).map(argumentOf) };
  }
  const [member, ms] = ['get', 'wait'].map((name) => fieldsOf(value)?.get(name));
  if (typeof member === 'string') return { kind: 'get', member };
  if (typeof ms === 'number' && ms >= 0) return { kind: 'wait', ms };
  throw new DrawError(
    `put ${nameOf(value)} in "calls". Each is ["method", ...args], { get: "member" } or { wait: ms }.`,
  );
}

/** Only plain data can pass from a generator to a student's code. Anything else must be written as `$ts`. */
function argumentOf(value: Value): Value {
  for (const part of taggedWithin(value)) {
    const isInstance = part.kind === 'object' && part.className !== undefined;
    if (isInstance || ['function', 'iterator', 'opaque', 'symbol'].includes(part.kind)) {
      const what = isInstance ? `an instance of ${part.className}` : nameOf(part);
      throw new DrawError(`put ${what} in an argument. Write its code instead, as in { $ts: "(x) => x * 2" }.`);
    }
  }
  return withExpressions(value);
}

function withExpressions(value: Value): Value {
  if (!isKind(value, 'object')) return mapChildren(value, withExpressions);
  const code = fieldsOf(value)?.get('$ts');
  if (typeof code === 'string') return { kind: 'expression', code };
  return { kind: 'object', fields: value.fields.map(([name, field]): Field => [name, withExpressions(field)]) };
}

function filesOf(value: Value): Record<string, string> {
  const files = fieldsOf(value) ?? refuse('files', value, 'an object of texts, such as { "data.txt": "1 2" }');
  return Object.fromEntries([...files].map(([name, content]) => [name, text(content, name)]));
}

function seedOf(value: Value): number {
  return typeof value === 'number' && Number.isSafeInteger(value) ? value : refuse('seed', value, 'a whole number');
}

function listOf(value: Value, name: string): Value[] {
  return Array.isArray(value) ? value : refuse(name, value, 'an array, even for one item');
}

function text(value: Value, name: string): string {
  return typeof value === 'string' ? value : refuse(name, value, 'a string');
}

function refuse(name: string, value: Value, wanted: string): never {
  throw new DrawError(`gave ${nameOf(value)} as "${name}", which must be ${wanted}.`);
}

/** A field that is `undefined` counts as left out. */
function fieldsOf(value: Value): TestFields | undefined {
  if (!isKind(value, 'object')) return undefined;
  return new Map(value.fields.filter(([, field]) => !isKind(field, 'undefined')));
}

function nameOf(value: Value): string {
  if (Array.isArray(value)) return 'an array';
  if (typeof value === 'string') return 'a string';
  if (!isTagged(value)) return String(value);
  if (value.kind === 'undefined') return 'nothing';
  if (value.kind === 'number') return value.text;
  const kind = value.kind === 'opaque' ? value.type : value.kind;
  return `${/^[aeiou]/i.test(kind) ? 'an' : 'a'} ${kind}`;
}
