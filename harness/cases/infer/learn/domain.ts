import type { Action, Case } from '../../../model/case.js';
import type { Method, Parameter, Signature } from '../../../model/signature.js';
import type { ArgSchema, Subject } from '../../../model/spec.js';
import { isUndefined, type Value } from '../../../model/value.js';
import { DrawError } from '../../drawn-case.js';
import { distinct, keyOf, times } from '../../values.js';
import type { ActionShape, Domain } from '../domain.js';
import { decode } from '../shapes/codecs.js';
import { choice, coded, tupleOf, union, type Codec, type Shape } from '../shapes/shape.js';
import { inside, wordsOf, type InputClues } from './clues.js';
import { learnNumber } from './numbers.js';
import { isEmpty, learnShape, learnTuple, orAbsent, UNKNOWN } from './shapes.js';

const USUAL_ACTIONS = 16;

export function learnDomain(
  subject: Subject,
  inputs: Case[],
  signature: Signature,
  clues: InputClues,
  schemas?: ArgSchema[],
): Domain {
  const domain: Domain = {};
  const typed = inputs.map(({ stdin = '' }) => stdin);
  if (inputs.some(({ stdin }) => stdin !== undefined)) domain.stdin = learnStdin(typed, clues);
  if (inputs.some(({ files }) => files)) domain.files = distinct(inputs.map(({ files = {} }) => files));
  if (subject.kind === 'program') return domain;
  const calls = inputs.flatMap(({ call }) => ('args' in call ? [call.args] : []));
  const args: Shape = schemas ? { kind: 'schemas', args: schemas } : learnArguments(calls, signature.parameters, clues);
  if (isEmpty(args)) throw new DrawError(cannotMake(subject.name, signature.parameters, clues));
  if (subject.kind === 'function') return { ...domain, args };
  const sequences = inputs.map(({ call }) => (call.kind === 'class' ? call.actions : []));
  const most = Math.max(USUAL_ACTIONS, ...sequences.map(({ length }) => length + 2));
  return { ...domain, args, actions: { options: learnActions(sequences.flat(), signature, clues), most } };
}

function cannotMake(name: string, parameters: Parameter[], clues: InputClues): string {
  const parameter = parameters.find(({ type }) => isEmpty(learnShape([], type, clues)));
  return (
    `No value can be made up for ${parameter?.name ?? 'a parameter'} of ${name} from its type. ` +
    'Add a fixed test that passes one, as in {"$ts": "(x) => x * 2"}, or give this test a "generator".'
  );
}

/** For a method that no fixed test calls, `borrowed` holds samples from parameters of the same name and type. */
function learnArguments(calls: Value[][], parameters: Parameter[], clues: InputClues, borrowed: Value[][] = []): Shape {
  const rest = parameters.at(-1)?.rest ? parameters.at(-1) : undefined;
  const count = rest ? parameters.length - 1 : Math.max(parameters.length, ...calls.map(({ length }) => length));
  const codec: Codec = { kind: 'arguments', count, rest: rest !== undefined };
  const rows = calls.map((args) => decode(codec, args) as Value[]);
  const types = times(count, (at) => {
    const { type = UNKNOWN, optional = false } = parameters[at] ?? {};
    // A parameter that every fixed test leaves out may be the reference's own, as a running total in a recursion is.
    const isUnshown = rows.length > 0 && rows.every((row) => isUndefined(row[at]!));
    const isOwn = isUnshown && (type.kind === 'unknown' || !optional || clues.isRecursive);
    return isOwn ? { kind: 'undefined' as const } : optional ? orAbsent(type) : type;
  });
  const names = times(count, (at) => parameters[at]?.name ?? `argument ${at + 1}`);
  const tuple = rest
    ? learnTuple(rows, [...types, { kind: 'array', items: rest.type }], [...names, `...${rest.name}`], clues)
    : learnTuple(rows, types, names, clues);
  const items = tuple.items.map((item, at) =>
    borrowed[at]?.length ? learnShape(borrowed[at], types[at] ?? UNKNOWN, clues) : item,
  );
  return coded(codec, { ...tuple, items });
}

function learnActions(shown: Action[], signature: Signature, clues: InputClues): ActionShape[] {
  const calls = shown.filter((action) => action.kind === 'call');
  const isShown = (name: string): boolean => calls.some(({ method }) => method === name);
  // A member that the class calls itself may be a helper, which a student's class need not have.
  const isOffered = (name: string): boolean =>
    !clues.constants.names.includes(`this.${name}`) || clues.task.includes(wordsOf(name));
  const declared = signature.methods.filter(({ name }) => isShown(name) || isOffered(name));
  const undeclared = calls.filter(({ method }) => !declared.some(({ name }) => name === method));
  const methods = [
    ...declared,
    ...distinct(undeclared.map(({ method }): Method => ({ name: method, parameters: [] }))),
  ];
  const samplesLike = (parameter: Parameter): Value[] =>
    calls.flatMap(({ method, args }) => {
      const { parameters } = methods.find(({ name }) => name === method)!;
      return args.filter(
        (_, at) => parameters[at]?.name === parameter.name && keyOf(parameters[at].type) === keyOf(parameter.type),
      );
    });
  const callShapes = methods.map(({ name, parameters }) => {
    const own = calls.filter(({ method }) => method === name).map(({ args }) => args);
    const borrowed = own.length > 0 ? [] : parameters.map((each) => (each.rest ? [] : samplesLike(each)));
    return { kind: 'call' as const, method: name, args: learnArguments(own, parameters, clues, borrowed) };
  });
  const members = [
    ...shown.flatMap((action) => (action.kind === 'get' ? action.member : [])),
    ...signature.getters.filter(isOffered),
  ];
  const waits = shown.flatMap((action) => (action.kind === 'wait' ? action.ms : []));
  return [
    ...callShapes.filter(({ args }) => !isEmpty(args)),
    ...distinct(members).map((member): ActionShape => ({ kind: 'get', member })),
    ...(waits.length > 0 ? [{ kind: 'wait' as const, ms: learnNumber(waits, clues) }] : []),
  ];
}

const isNumeral = (line: string): boolean => line !== '' && String(Number(line)) === line;

/** Standard input keeps the layout of a fixed test, since what a program asks depends on earlier answers. */
function learnStdin(texts: string[], clues: InputClues): Shape {
  const samples = distinct(texts).map((text) => text.split('\n'));
  const isOneLayout = samples.length > 1 && samples.every(({ length }) => length === samples[0]!.length);
  const layouts = isOneLayout
    ? [sharedLayout(samples, clues)]
    : samples.map((lines) => ownLayout(lines, samples, clues));
  return coded({ kind: 'separated', separator: '\n' }, union(layouts));
}

function lineNames(lines: string[]): string[] {
  return lines.map((_, at) => `line ${at + 1}`);
}

function sharedLayout(samples: string[][], clues: InputClues): Shape {
  const tuple = learnTuple(samples, [], lineNames(samples[0]!), inside(clues));
  // A line that never changes may be a command.
  const items = tuple.items.map((item, at) => {
    const shown = distinct(samples.map((lines) => lines[at]!));
    return shown.length === 1 ? choice(shown) : item;
  });
  return { ...tuple, items };
}

/** Only numbers are varied, except those that may steer the program: a count of what follows, or the last answer. */
function ownLayout(lines: string[], samples: string[][], clues: InputClues): Shape {
  const free = samples.flatMap((each) => each.filter((_, at) => isFreeNumber(each, at, samples)).map(Number));
  const numbers = learnNumber(free, inside(clues));
  const range = { ...numbers, min: Math.min(...numbers.seen), max: Math.max(...numbers.seen) };
  const items = lines.map((line, at) =>
    isFreeNumber(lines, at, samples) ? coded({ kind: 'numeral', width: 0 }, range) : choice([line]),
  );
  return tupleOf(items, lineNames(lines));
}

function isFreeNumber(lines: string[], at: number, samples: string[][]): boolean {
  const answersOf = (each: string[]): string[] => (each.at(-1) === '' ? each.slice(0, -1) : each);
  const after = answersOf(lines).length - at - 1;
  const isCount = [after, lines[at + 1]?.split(' ').length].includes(Number(lines[at])) && at === 0;
  const isEnd = after === 0 && samples.length > 1 && samples.every((each) => answersOf(each).at(-1) === lines[at]);
  return isNumeral(lines[at]!) && !isCount && !isEnd;
}
