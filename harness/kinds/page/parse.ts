import type { JsonNode } from '../../course/json-node.js';
import type { ReferenceFolder } from '../../course/reference-folder.js';
import { defined, type ObservedJson, type QuestionJson, type TestJson } from '../../course/spec-json.js';
import { quote } from '../../course/wording.js';
import type { OwnFields } from '../kind.js';
import { usualDisplay } from '../test-list.js';
import { excessOf, readStep } from './steps.js';
import type { Observed, PageQuestion } from './types.js';

const QUESTION_FIELDS = [
  '$schema',
  'page',
  'prompt',
  'marks',
  'bonus',
  'observe',
  'tests',
  'allOrNothing',
  'counterexample',
];
const TEST_FIELDS = ['name', 'weight', 'example', 'display', 'steps', 'seed', 'random'];

/** Every case loads the page in a browser, which takes far longer than a call does. */
const MOST_RANDOM_CASES = 500;

function refuseOtherFields<Fields extends object>(json: JsonNode<Fields>, allowed: string[]): void {
  const others = Object.keys(json.value).filter((field) => !allowed.includes(field));
  json.refuse(others as (keyof Fields & string)[], 'does not go with "page". Remove it.');
}

function readObserved(entry: string | ObservedJson): Observed {
  const { select, style = [], ignore = [] } = typeof entry === 'string' ? { select: entry } : entry;
  const cssName = (name: string): string =>
    name.startsWith('--') ? name : name.replace(/(?<=[a-z])[A-Z]/g, '-$&').toLowerCase();
  return { select, style: style.map(cssName), ignore };
}

function readTest(json: JsonNode<TestJson>): PageQuestion['tests'][number] {
  const { name, weight = 1, example = false, display = usualDisplay(json.value), seed } = json.value;
  const base = { place: json.place, name, weight, example, display };
  refuseOtherFields(json, TEST_FIELDS);
  const random = json.optional('random');
  if (random) {
    const { count, generator } = random.value;
    json.refuse(['steps', 'seed'], 'does not go with "random". Let a "generator" return it.');
    refuseOtherFields(random, ['count', 'generator']);
    if (count > MOST_RANDOM_CASES)
      random.at('count').report(`"count" must be at most ${MOST_RANDOM_CASES} for a page.`);
    return defined({ ...base, kind: 'random', count, generator });
  }
  const steps = json.itemsOf('steps').flatMap((node) => {
    const step = readStep(node.value);
    if (typeof step !== 'string') return step;
    node.report(step);
    return [];
  });
  const excess = excessOf(steps);
  if (excess) json.at('steps').report(`${excess} Shorten the test.`);
  return defined({ ...base, kind: 'fixed', steps, seed });
}

export function parsePage(json: JsonNode<QuestionJson>, folder: ReferenceFolder): OwnFields<PageQuestion> {
  const { observe = [], allOrNothing = true, counterexample = true } = json.value;
  refuseOtherFields(json, QUESTION_FIELDS);
  const named = json.at('page') as JsonNode<string>;
  const page = folder.file(named);
  if (page !== undefined && !/\.html?$/i.test(page))
    named.report(`${quote(page)} is no HTML file. Name the .html file that loads it.`);
  const tests = json.itemsOf('tests').map(readTest);
  if (json.isWhole && observe.length === 0)
    json.report('The question does not say what to compare. Add selectors, such as "observe": ["#score"].');
  if (json.isWhole && tests.length === 0)
    json.report('The question has no "tests". Add some, such as "tests": [{"steps": [["click", "#add"]]}].');
  if (!allOrNothing && tests.length > 0 && tests.every(({ weight }) => weight === 0))
    json.at('tests').report('Every "weight" is 0, so no mark can be earned. Give one test a weight above 0.');
  return { page: page ?? named.value, observe: observe.map(readObserved), tests, allOrNothing, counterexample };
}
