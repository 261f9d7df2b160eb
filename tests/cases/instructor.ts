// Runs plain functions in this process where marking has a sandbox, so that thousands of draws stay quick.
import { drawCases } from '../../harness/cases/draw-cases.js';
import { shrink } from '../../harness/cases/shrink.js';
import { createDraw } from '../../harness/model/draw.js';
import { messageOf } from '../../harness/model/problem.js';

export function toValue(data) {
  if (data === undefined) return { kind: 'undefined' };
  if (typeof data === 'function') return { kind: 'function', name: data.name };
  if (typeof data === 'number' && !Number.isFinite(data)) return { kind: 'number', text: String(data) };
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return data.map(toValue);
  if (data instanceof Set) return { kind: 'set', items: [...data].map(toValue) };
  if (data instanceof Map) return { kind: 'map', entries: [...data].map(toValue) };
  return { kind: 'object', fields: Object.entries(data).map(toValue) };
}

export function toData(value) {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(toData);
  if (value.kind === 'set') return new Set(value.items.map(toData));
  if (value.kind === 'map') return new Map(value.entries.map(toData));
  if (value.kind === 'object') return Object.fromEntries(value.fields.map(toData));
  return value.kind === 'undefined' ? undefined : value;
}

export const argsOf = ({ input }) => toData(input.call.args);

/** `reference` gets the case's seed as `this.seed`. */
function observe(reference, { call, stdin, seed }) {
  try {
    const value = toValue(reference.apply({ seed }, call.args ? toData(call.args) : [call.code ?? stdin]));
    return { outcome: { kind: 'returned', value }, printed: '', steps: 1, branches: [] };
  } catch (error) {
    const origin = error instanceof TypeError ? 'engine' : 'code';
    const thrown = { name: error.name, ancestors: [], message: error.message, origin };
    return { outcome: { kind: 'threw', error: thrown }, printed: '', steps: 1, branches: [] };
  }
}

function attempt(action, failed) {
  try {
    return action();
  } catch (error) {
    return failed(messageOf(error));
  }
}

const usable = ({ outcome }) => outcome.kind === 'returned' || outcome.error.origin === 'code';

/** Draws one random test. `before` holds the tests that stand before it in the question. */
export async function drawTest(options) {
  const { args, generator, where, count = 100, examples = [], before = [], seed = 'seed', kind = 'function' } = options;
  const { reference = (...given) => given, signature, chance = false, prompt = '' } = options;
  const trips = { count: 0 };
  const batched = (answer) => async (_name, items) => (trips.count++, items.map(answer));
  const instructor = {
    generate: batched((source) => {
      const { draw, tape } = createDraw(source);
      const failed = (message) => ({ kind: 'failed', message });
      return attempt(() => ({ kind: 'generated', test: toValue(generator(draw)), tape }), failed);
    }),
    satisfies: batched((input) => attempt(() => Boolean(where(...toData(input))), String)),
    observe: (cases) => batched((input) => observe(reference, input))('', cases),
  };
  const source = args
    ? { kind: 'schema', args }
    : generator
      ? { kind: 'generator', name: 'make' }
      : { kind: 'inferred' };
  const test = { kind: 'random', count, source, where: where && 'isValid', place: { file: 'q.json', line: 7 } };
  const subject = { kind, name: 'solve', file: 'main.ts', aliases: [] };
  const question = { id: 'q', prompt, subject, chance, compare: {}, limits: {}, tests: [...before, test] };
  const inputs = examples.map((example) => ({ call: { kind: 'function', args: toValue(example) }, seed: 0 }));
  const fixed = inputs.map((input) => ({ input, expected: observe(reference, input) }));
  const drawn = await drawCases({ seed, question, entry: before.length, signature, fixed, usable }, instructor);
  // A plan is stored as JSON, so a recipe has to survive that.
  const recipe = JSON.parse(JSON.stringify(drawn.recipe));
  return { ...drawn, recipe, inputs: drawn.cases.map(argsOf), instructor, trips };
}

/** Shrinks the largest case that fails, and lists every case that the student's code was run on. */
export async function shrinkTest(options, fails, budget = 300) {
  const { recipe, cases, instructor } = await drawTest(options);
  const size = ({ input }) => JSON.stringify(input.call).length;
  const isFailing = ({ input: { call } }) => fails(...(call.actions ? [call.actions] : toData(call.args)));
  const failing = cases.filter(isFailing).sort((a, b) => size(b) - size(a))[0];
  const tried = [];
  let trips = 0;
  const firstFailing = async (candidates) => (
    trips++,
    candidates.findIndex((each) => tried.push(each) && isFailing(each))
  );
  const smallest = await shrink(recipe, failing, { instructor, usable, budget, firstFailing });
  return { failing, smallest, args: argsOf(smallest), tried, trips };
}
