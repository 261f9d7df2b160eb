import type { JsonNode } from '../../course/json-node.js';
import { defined, type QuestionJson, type TestJson } from '../../course/spec-json.js';
import type { OwnFields } from '../kind.js';
import { usualDisplay } from '../test-list.js';
import type { TypeQuestion, TypeTest } from './types.js';

const QUESTION_FIELDS = ['$schema', 'type', 'aliases', 'prompt', 'marks', 'bonus', 'allOrNothing', 'setup', 'tests'];
const TEST_FIELDS = ['name', 'weight', 'example', 'display', 'args', 'code'];

function readTest(node: JsonNode<TestJson>, subject: string): TypeTest {
  const { name, weight = 1, example = false, display = usualDisplay(node.value), args = [], code } = node.value;
  node.refuseAllBut(TEST_FIELDS, 'does not go with a "type" question, whose tests have "args" or "code".');
  const base = defined({ place: node.place, name, weight, example, display });
  if (code !== undefined) {
    node.refuse(['args'], 'does not go with "code". Remove one of them, or make two tests.');
    return { ...base, kind: 'code', text: code };
  }
  for (const arg of node.itemsOf('args').filter(({ value }) => typeof value !== 'string' || value.trim() === ''))
    arg.report('Write each type argument as a string of TypeScript, such as "[1, 2]", "number" or "\'abc\'".');
  return { ...base, kind: 'type', text: args.length > 0 ? `${subject}<${args.map(String).join(', ')}>` : subject };
}

export function parseType(json: JsonNode<QuestionJson>): OwnFields<TypeQuestion> {
  const { type: name = '', aliases = [], setup = '', allOrNothing = true } = json.value;
  json.refuseAllBut(QUESTION_FIELDS, 'does not go with "type", whose tests are compiled and never run. Remove it.');
  const tests = json.itemsOf('tests').map((test) => readTest(test, name));
  if (tests.length === 0 && json.isWhole)
    json.report('The question has no "tests". Add some, such as "tests": [{"args": ["[1, 2]"]}].');
  if (!allOrNothing && tests.length > 0 && tests.every(({ weight }) => weight === 0))
    json.at('tests').report('Every "weight" is 0, so no mark can be earned. Give one test a weight above 0.');
  return { name, aliases, setup, tests, allOrNothing };
}
