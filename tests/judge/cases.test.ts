import { describe, expect, test } from 'vitest';
import { describeCase, judgeCase } from '../../harness/judge/judge-case.js';
import { callWith, changed, ended, flat, gave, judge, printed, raw, returned, termsOf, threw } from './support.js';

const code = { call: { kind: 'code', code: 'console.log(f())' }, seed: 0 };
const prints = { prints: true };
const crash = threw('TypeError', "Cannot read properties of undefined (reading 'x')", 'engine');

describe('endings', () => {
  const error = (...args) => ended(threw(...args));
  const exit = (code) => ended({ kind: 'exited', code });
  const custom = error('TooBig', 'no', 'code', { ancestors: ['RangeError', 'Error'] });

  test.each([
    ['any throw for a throw', error('RangeError'), error('Error', 'other'), {}, 'passed'],
    ["the engine's RangeError for a throw", error('Error'), error('RangeError', 'x', 'engine'), {}, 'passed'],
    ['a TypeError of its own', error('Error'), error('TypeError'), {}, 'passed'],
    ['a crash for a throw', error('TypeError'), ended(crash), {}, 'runtime-error'],
    ['a refusal for a throw', error('Error'), error('Error', 'no net', 'sandbox'), {}, 'runtime-error'],
    ['a return for a throw', error('Error'), gave(null), {}, 'wrong'],
    ['a subclass', error('RangeError'), custom, { errorType: true }, 'passed'],
    ['a superclass', custom, error('RangeError'), { errorType: true }, 'wrong'],
    ['another message', error('Error', 'a'), error('Error', 'b'), { errorMessage: true }, 'wrong'],
    ['a throw for a return', gave(1), error('Error'), {}, 'runtime-error'],
    ['an exit for a return', gave(1), exit(0), {}, 'runtime-error'],
    ['the same exit', exit(2), exit(2), {}, 'passed'],
    ['another exit', exit(2), exit(1), {}, 'wrong'],
    ['no exit', exit(2), gave(), {}, 'wrong'],
    ['too many questions', gave(1), ended({ kind: 'out-of-input' }), {}, 'runtime-error'],
    ['a missing name', error('Error'), ended({ kind: 'missing', name: 'f' }), {}, 'missing'],
  ])('%s', (_, expected, got, comparison, status) => expect(judge(expected, got, comparison).status).toBe(status));

  test.each([
    ['steps', '10,000,000 steps'],
    ['cpu', 'too long'],
    ['memory', '256 MB'],
    ['stack', 'stack overflow'],
    ['output', '64 KB'],
    ['size', 'too large'],
    ['waiting', 'never settles'],
  ])('the %s limit has its own message', (limit, words) => {
    const place = { file: 'a.ts', line: 3 };
    const verdict = judge(gave(1), ended({ kind: 'stopped', limit, place }));
    expect(verdict).toMatchObject({ status: 'limit-exceeded', message: expect.stringContaining(words), place });
  });
});

describe('printed text', () => {
  const pattern = { prints: { pattern: '^total: \\d+$', flags: 'gi' } };
  const asked = printed('Age? 5\nOK\n', { echoes: [[5, 7]] });

  test.each([
    ['debug lines where nothing is compared', printed(''), printed('debug\n'), {}, 'passed'],
    ['trailing blanks', printed('a\nb\n'), printed('a  \r\nb\n\n'), prints, 'passed'],
    ['leading blanks', printed('a'), printed(' a'), prints, 'wrong'],
    ['a blank line between', printed('a\nb'), printed('a\n\nb'), prints, 'wrong'],
    ['no echoes', asked, printed('Age? OK\n'), prints, 'passed'],
    ['another prompt', asked, printed('Age: 5\nOK\n', { echoes: [[5, 7]] }), prints, 'wrong'],
    ['loosely', printed('Hello, you'), printed(' HELLO,\n you'), { prints: 'loose' }, 'passed'],
    ['loosely, but joined', printed('1 2'), printed('12'), { prints: 'loose' }, 'wrong'],
    ['a match', printed('Total: 1\n'), printed('TOTAL: 22\n'), pattern, 'passed'],
    ['no match', printed('Total: 1\n'), printed('Sum: 1\n'), pattern, 'wrong'],
    ['a match where the reference is silent', printed(''), printed('Total: 1\n'), pattern, 'wrong'],
  ])('%s', (_, expected, got, comparison, status) => expect(judge(expected, got, comparison).status).toBe(status));

  test("a code test's own text is always compared, and the solution's only if that is on", () => {
    const debugging = (answer) => printed(`debug\n${answer}\n`, { printedBySolution: [[0, 6]] });
    expect(judge(printed('3\n'), debugging(3), {}, code).status).toBe('passed');
    expect(judge(printed('3\n'), debugging(4), {}, code)).toMatchObject({ status: 'wrong', expected: '3', got: '4' });
    expect(judge(printed('3\n'), debugging(3), prints, code).status).toBe('wrong');
  });

  test('a crash shows how far the text got', () => {
    const verdict = judge(printed('a\nb\n'), ended({ kind: 'exited', code: 3 }, { printed: 'a\n' }), prints);
    expect(verdict).toMatchObject({ status: 'runtime-error', expected: 'a\nb', got: 'a\n(exits with code 3)' });
  });

  test('a long text is shown round its first difference', () => {
    const text = (word) => printed(`${'line\n'.repeat(9_000)}${word}\n${'line\n'.repeat(9_000)}`);
    const verdict = judge(text('right'), text('wrong'), prints);
    expect(verdict.message).toContain('line 9001');
    expect(verdict.got).toMatch(/^…[^]{1,2000}wrong[^]{1,2000}…$/);
  });
});

test('arguments count only where they are compared, and their order is never free', () => {
  const sorted = gave(1, changed([[2, 1]], [[1, 2]]));
  expect(judge(gave(1), sorted).status).toBe('passed');
  expect(judge(gave(1), sorted, { args: true, unordered: true })).toMatchObject({ aspect: 'arguments', got: '[1, 2]' });
  expect(judge(sorted, gave(1, changed([[2, 1]], [[1, 2]])), { args: true }).status).toBe('passed');
  expect(judge(gave(1, changed([[2]], [[null]])), gave(1), { args: true }).expected).toBe('[null]');
});

test('written files are compared', () => {
  const input = { ...callWith(), files: { 'in.txt': 'x' } };
  const status = (written) => judge(gave(1, { written: { 'out.txt': 'a\n' } }), gave(1, { written }), {}, input).status;
  expect(status({ 'out.txt': 'a', 'in.txt': 'x', 'scratch.txt': null })).toBe('passed');
  for (const written of [
    undefined,
    { 'out.txt': 'b' },
    { 'out.txt': 'a', 'in.txt': null },
    { 'out.txt': 'a', ['__proto__']: '' },
  ])
    expect(status(written)).toBe('wrong');
});

test("a checker's word replaces the comparison of values, and nothing else", () => {
  const checked = (first, got = gave(2), comparison = {}) => judge(gave(1), got, comparison, callWith(), { first });
  expect(checked({ kind: 'accepted' }).status).toBe('passed');
  expect(checked({ kind: 'refused', message: 'Not a factor.' }, gave(1)).message).toBe('Not a factor.');
  expect(checked({ kind: 'undecided' })).toMatchObject({ status: 'undecided', expected: '1', got: '2' });
  expect(checked({ kind: 'undecided' }, gave(1)).status).toBe('passed');
  for (const kind of ['accepted', 'undecided'])
    expect(checked({ kind }, gave(2, { printed: 'x' }), prints).status).toBe('wrong');
});

describe('hints', () => {
  const inPlace = gave(undefined, changed([[1, 2]], [[2, 1]]));
  const all = { prints: true, args: true };

  test.each([
    [gave(3), printed('The sum is 3.\n'), {}, /printed the answer instead of returning/],
    [gave(['a']), printed("[ 'a' ]\n"), {}, /printed the answer instead of returning/],
    [gave(3), printed('13 3.5 -3\n'), {}, /every path/],
    [printed('Hi Ada\n'), gave('Hi Ada'), all, /returned the text instead of printing/],
    [gave(3), gave('3'), {}, /'3' is a string, and not the number 3/],
    [gave([true]), gave(['true']), {}, /not the boolean true/],
    [gave('3'), gave(3), {}, /not the string '3'/],
    [inPlace, gave([2, 1]), all, /returned a new array instead/],
    [inPlace, gave(), all, /A change to a copy/],
    [gave([2, 1]), inPlace, {}, /changed its argument, but did not return/],
    [gave(), inPlace, all, /Work on a copy/],
    [gave('Hello'), gave('hello'), {}, /capital and small/],
    [printed('a b'), printed('a  b'), all, /spaces/],
    [printed('Done.'), printed('Done!'), all, /punctuation/],
    [printed('Hi Ada'), printed('Hi undefined'), all, /has no value/],
    [gave([1, 2, 3]), gave([1, 2]), {}, /last item is missing/],
    [gave([1, 2]), gave([2, 1]), {}, /wrong order/],
    [gave([1]), gave([raw({ kind: 'opaque', type: 'Promise' })]), {}, /await/],
    [gave(2.5), gave(NaN), {}, /not a number/],
    [gave(2 / 3), gave(0.67), {}, /rounded/],
    [gave(null), gave(), {}, /every path/],
    [gave([1]), gave(new Set([1])), {}, /in a Set/],
    [ended(threw('Error')), gave(new Error('no')), {}, /throw instead of return/],
    [gave(1), ended(crash), {}, /past the end/],
  ])('is given: %#', (expected, got, comparison, hint) => expect(judge(expected, got, comparison).hint).toMatch(hint));

  test.each([
    [3, '4'],
    [0, ''],
    [5, 7],
    [5, 4],
    [2.5, 2],
    [true, false],
    ['1.5 kg', '15 kg'],
    [
      [1, 2],
      [1, 3],
    ],
  ])('is not guessed for %j and %j', (expected, got) => {
    expect(judge(gave(expected), gave(got))).not.toHaveProperty('hint');
  });

  test('a total kept in a global shows both calls', () => {
    const twice = (first, second) => gave(first, { second: gave(second) });
    expect(judge(twice(3, 3), twice(3, 6), {}, callWith([1, 2]))).toMatchObject({
      call: 'f([1, 2]);\nf([1, 2]); // the same call again',
      got: '6',
      hint: expect.stringContaining('global'),
    });
    expect(judge(gave(3), twice(3, 6)).status).toBe('passed');
  });
});

describe("a class's case", () => {
  const terms = termsOf(prints, { kind: 'class', name: 'Stack', aliases: [] });
  const call = (method, ...args) => ({ kind: 'call', method, args });
  const input = { call: { kind: 'class', args: [], actions: [call('push', 1), call('pop'), call('pop')] }, seed: 0 };
  const moment = (outcome, size) => ({ outcome, observed: [['size', returned(size)]], printedLength: 0 });
  const moments = [moment(returned(), 0), moment(returned(), 1), moment(returned(1), 0), moment(threw('Error'), 0)];
  const expected = gave(undefined, { moments });
  const verdict = (got) => flat(judgeCase(terms, { input, expected, got }));
  const start = 'const stack = new Stack();\nstack.push(1);';

  test('ends at the first difference', () => {
    const late = moments.with(2, moment(returned(2), 0)).with(3, moment(crash, 0));
    expect(verdict(gave(undefined, { moments: late }))).toMatchObject({
      status: 'wrong',
      call: `${start}\nstack.pop();`,
    });
    const size = verdict(gave(undefined, { moments: moments.with(1, moment(returned(), 5)) }));
    expect(size).toMatchObject({ call: `${start}\nstack.size;`, expected: '1', got: '5' });
  });

  test('fails where it is cut short', () => {
    const stopped = ended({ kind: 'stopped', limit: 'steps' }, { moments: moments.slice(0, 1) });
    expect(verdict(stopped)).toMatchObject({ status: 'limit-exceeded', call: start });
    expect(verdict(ended({ kind: 'missing', name: 'Stack' })).status).toBe('missing');
    expect(verdict(gave()).status).toBe('runtime-error');
  });

  test('compares what each call printed', () => {
    const noisy = moments.map((each, index) => ({ ...each, printedLength: index > 0 ? 3 : 0 }));
    expect(verdict(printed('hi\n', { moments: noisy }))).toMatchObject({ aspect: 'printed', call: start });
  });

  test('is described when it passes', () => {
    expect(describeCase(terms, { input, expected, got: expected }).expected).toBe(
      'stack.pop() → 1\nstack.pop() → throws Error: no\nstack.size → 0',
    );
  });
});

test("a suite's failed assertion is wrong, and its crash is not", () => {
  const input = { call: { kind: 'suite', file: 'a.test.ts', index: 0, name: 'adds' }, seed: 0 };
  const failed = ended(threw('Error', 'expected 1 to be 2', 'code', { compared: { expected: 2, got: 1 } }));
  expect(judge(gave(), failed, {}, input)).toMatchObject({ status: 'wrong', call: 'adds', expected: '2', got: '1' });
  expect(judge(gave(), ended(threw('AssertionError')), {}, input).status).toBe('wrong');
  expect(judge(gave(), ended(crash), {}, input).status).toBe('runtime-error');
  expect(judge(gave(), printed('debug'), prints, input).status).toBe('passed');
});

test.each([
  [gave([1]), 'returned', '[1]'],
  [printed('hi\n'), 'printed', 'hi'],
  [gave(undefined, changed([[1], 2], [[], 2])), 'arguments', '[]'],
  [gave(undefined, { written: { 'a.txt': 'x\n' } }), 'files', 'a.txt:\nx'],
  [ended(threw('Error')), 'error', 'throws an error'],
  [gave(), 'returned', 'undefined'],
])('a passed case shows its most telling aspect: %#', (seen, aspect, expected) => {
  const report = describeCase(termsOf({ prints: true, args: true }), { input: callWith(), expected: seen, got: seen });
  expect(report).toMatchObject({ aspect, expected });
  expect(report).not.toHaveProperty('message');
});
