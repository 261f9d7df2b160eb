import type { JsonNode } from '../../../course/json-node.js';
import { checkExpressions, readValue, readValues } from '../../../course/read-value.js';
import type { ReferenceFolder } from '../../../course/reference-folder.js';
import { type ActionJson, defined, type RandomJson, type TestJson } from '../../../course/spec-json.js';
import type { Action, Call } from '../../../model/case.js';
import type { FixedTest, RandomTest, Subject, Test } from '../../../model/spec.js';
import { valueFromJson } from '../../../model/value.js';
import { usualDisplay } from '../../test-list.js';
import { checkArgSchema } from './check-arg-schema.js';

type SubjectKind = Subject['kind'] | undefined;

const INPUT_FIELDS = ['args', 'code', 'new', 'calls', 'stdin', 'files', 'seed'] as const;
const PINS = ['returns', 'prints', 'argsAfter'] as const;

export function readTest(node: JsonNode<TestJson>, subject: SubjectKind, folder: ReferenceFolder): Test {
  const { name, weight = 1, example = false, display = usualDisplay(node.value), describe } = node.value;
  const base = defined({ place: node.place, name, weight, example, display });
  const [suite, random] = [node.optional('suite'), node.optional('random')];
  node.refuse(['steps'], 'needs a "page" question. Add "page", with the name of its HTML file.');
  if (suite) {
    node.refuse([...INPUT_FIELDS, ...PINS, 'random'], 'does not go with "suite". Give it a test of its own.');
    return defined({ ...base, kind: 'suite', file: folder.file(suite) ?? suite.value, describe });
  }
  if (node.isWhole) node.refuse(['describe'], 'picks tests from a "suite". To give this test a name, use "name".');
  if (random) {
    node.refuse(PINS, 'cannot pin a random test, whose results all come from the reference. Pin a fixed test.');
    node.refuse(['args'], 'is beside "random". Move it inside, with a schema for each argument, or remove it.');
    node.refuse(['seed'], 'does not go with "random", where each case has a seed of its own. Remove it.');
    node.refuse(['code', 'new', 'calls', 'stdin', 'files'], 'does not go with "random". Let a "generator" return it.');
    return { ...base, ...readRandom(random, subject) };
  }
  return { ...base, ...readFixed(node, subject) };
}

function readRandom(
  node: JsonNode<RandomJson>,
  subject: SubjectKind,
): Pick<RandomTest, 'kind' | 'count' | 'source' | 'where' | 'keep'> {
  const { count, args, generator, where, keep } = node.value;
  if (args && generator)
    node.at('generator').report('A random test takes "args" or a "generator". Remove one of them.');
  else if (args && subject === 'program') {
    node.at('args').report('A program takes no "args". Use a "generator" that returns {stdin}.');
  }
  node.itemsOf('args').forEach(checkArgSchema);
  const generated: RandomTest['source'] = generator ? { kind: 'generator', name: generator } : { kind: 'inferred' };
  return defined({ kind: 'random', count, source: args ? { kind: 'schema', args } : generated, where, keep });
}

function readFixed(node: JsonNode<TestJson>, subject: SubjectKind): Pick<FixedTest, 'kind' | 'call' | 'pins'> {
  const { stdin, files, seed, prints } = node.value;
  checkCallFitsSubject(node, subject);
  const pins = { returns: readValue(node.at('returns')), prints, argsAfter: readValues(node.at('argsAfter')) };
  return defined({ kind: 'fixed', call: readCall(node, subject), stdin, files, seed, pins: defined(pins) });
}

function checkCallFitsSubject(node: JsonNode<TestJson>, subject: SubjectKind): void {
  if (node.value.code !== undefined) {
    node.refuse(['args', 'new', 'calls'], 'does not go with "code". Remove one of them, or make two tests.');
    node.refuse(['argsAfter'], 'pins the "args" of a function, and a "code" test has none. Remove it.');
  } else if (subject === 'function') {
    node.refuse(['new', 'calls'], 'needs a "class" question, and this one marks a function. Use "args" or "code".');
  } else if (subject === 'class') {
    node.refuse(['args'], 'is for a function. Give the arguments of the constructor as "new".');
  } else if (subject === 'program') {
    node.refuse(['args', 'new', 'calls'], 'does not go with a program. Give its input as "stdin" or "files".');
    node.refuse(['returns', 'argsAfter'], 'cannot pin a program, which only prints. Use "prints".');
  }
}

function readCall(node: JsonNode<TestJson>, subject: SubjectKind): Call {
  const { code } = node.value;
  if (code !== undefined) return { kind: 'code', code };
  if (subject === 'program') return { kind: 'program' };
  if (subject !== 'class') return { kind: 'function', args: readValues(node.at('args')) ?? [] };
  return { kind: 'class', args: readValues(node.at('new')) ?? [], actions: node.itemsOf('calls').map(readAction) };
}

function readAction(node: JsonNode<ActionJson>): Action {
  const action = node.value;
  if (!Array.isArray(action)) {
    return action.get === undefined ? { kind: 'wait', ms: action.wait ?? 0 } : { kind: 'get', member: action.get };
  }
  checkExpressions(node);
  const [method, ...args] = action;
  return { kind: 'call', method, args: args.map(valueFromJson) };
}
