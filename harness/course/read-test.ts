import type { Action, Call } from '../model/case.js';
import type { FixedTest, RandomTest, Subject, Test } from '../model/spec.js';
import { valueFromJson } from '../model/value.js';
import { checkArgSchema } from './check-arg-schema.js';
import { checkExpressions, readValue, readValues } from './read-value.js';
import type { ReferenceFolder } from './reference-folder.js';
import { type ActionJson, defined, type RandomJson, type TestJson } from './spec-json.js';
import type { JsonNode } from './json-node.js';

type SubjectKind = Subject['kind'] | undefined;

const INPUT_FIELDS = ['args', 'code', 'new', 'calls', 'stdin', 'files', 'seed'] as const;
const PINS = ['returns', 'prints', 'argsAfter'] as const;

export function readTest(spot: JsonNode<TestJson>, subject: SubjectKind, folder: ReferenceFolder): Test {
  const { name, weight = 1, example = false, display = example ? 'show' : 'hide', describe } = spot.value;
  const base = defined({ place: spot.place, name, weight, example, display });
  const [suite, random] = [spot.optional('suite'), spot.optional('random')];
  if (suite) {
    spot.refuse([...INPUT_FIELDS, ...PINS, 'random'], 'does not go with "suite". Give it a test of its own.');
    return defined({ ...base, kind: 'suite', file: folder.file(suite) ?? suite.value, describe });
  }
  if (spot.isWhole) spot.refuse(['describe'], 'picks tests from a "suite". To give this test a name, use "name".');
  if (random) {
    spot.refuse(PINS, 'cannot pin a random test, whose results all come from the reference. Pin a fixed test.');
    spot.refuse(['args'], 'is beside "random". Move it inside, with a schema for each argument, or remove it.');
    spot.refuse(['seed'], 'does not go with "random", where each case has a seed of its own. Remove it.');
    spot.refuse(['code', 'new', 'calls', 'stdin', 'files'], 'does not go with "random". Let a "generator" return it.');
    return { ...base, ...readRandom(random, subject) };
  }
  return { ...base, ...readFixed(spot, subject) };
}

function readRandom(
  spot: JsonNode<RandomJson>,
  subject: SubjectKind,
): Pick<RandomTest, 'kind' | 'count' | 'source' | 'where' | 'keep'> {
  const { count, args, generator, where, keep } = spot.value;
  if (args && generator)
    spot.at('generator').report('A random test takes "args" or a "generator". Remove one of them.');
  else if (args && subject === 'program') {
    spot.at('args').report('A program takes no "args". Use a "generator" that returns {stdin}.');
  }
  spot.itemsOf('args').forEach(checkArgSchema);
  const generated: RandomTest['source'] = generator ? { kind: 'generator', name: generator } : { kind: 'inferred' };
  return defined({ kind: 'random', count, source: args ? { kind: 'schema', args } : generated, where, keep });
}

function readFixed(spot: JsonNode<TestJson>, subject: SubjectKind): Pick<FixedTest, 'kind' | 'call' | 'pins'> {
  const { stdin, files, seed, prints } = spot.value;
  checkCallFitsSubject(spot, subject);
  const pins = { returns: readValue(spot.at('returns')), prints, argsAfter: readValues(spot.at('argsAfter')) };
  return defined({ kind: 'fixed', call: readCall(spot, subject), stdin, files, seed, pins: defined(pins) });
}

function checkCallFitsSubject(spot: JsonNode<TestJson>, subject: SubjectKind): void {
  if (spot.value.code !== undefined) {
    spot.refuse(['args', 'new', 'calls'], 'does not go with "code". Remove one of them, or make two tests.');
    spot.refuse(['argsAfter'], 'pins the "args" of a function, and a "code" test has none. Remove it.');
  } else if (subject === 'function') {
    spot.refuse(['new', 'calls'], 'needs a "class" question, and this one marks a function. Use "args" or "code".');
  } else if (subject === 'class') {
    spot.refuse(['args'], 'is for a function. Give the arguments of the constructor as "new".');
  } else if (subject === 'program') {
    spot.refuse(['args', 'new', 'calls'], 'does not go with a program. Give its input as "stdin" or "files".');
    spot.refuse(['returns', 'argsAfter'], 'cannot pin a program, which only prints. Use "prints".');
  }
}

function readCall(spot: JsonNode<TestJson>, subject: SubjectKind): Call {
  const { code } = spot.value;
  if (code !== undefined) return { kind: 'code', code };
  if (subject === 'program') return { kind: 'program' };
  if (subject !== 'class') return { kind: 'function', args: readValues(spot.at('args')) ?? [] };
  return { kind: 'class', args: readValues(spot.at('new')) ?? [], actions: spot.itemsOf('calls').map(readAction) };
}

function readAction(spot: JsonNode<ActionJson>): Action {
  const action = spot.value;
  if (!Array.isArray(action)) {
    return action.get === undefined ? { kind: 'wait', ms: action.wait ?? 0 } : { kind: 'get', member: action.get };
  }
  checkExpressions(spot);
  const [method, ...args] = action;
  return { kind: 'call', method, args: args.map(valueFromJson) };
}
