// The parts of a page question that need no browser.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { differencesOf, isSameText } from '../../harness/kinds/page/compare.js';
import { shrinkSteps } from '../../harness/kinds/page/shrink-steps.js';
import { fileAt } from '../../harness/kinds/page/site.js';
import { readStep, stepsText, stepText } from '../../harness/kinds/page/steps.js';
import type { ElementState, Step } from '../../harness/kinds/page/types.js';

// A line feed is an element's edge with a space, and a tab is an edge with none.
test.each([
  ['Score: 3', 'Score:\n3', true],
  ['Score: 3', 'Score:\t3', true],
  ['milk Delete', 'milk\nDelete', true],
  ['00:05', '00\t:\t05', true],
  ['Score: 3', 'Score:3', false],
  ['12', '1\n2', false],
  ['Score: 3', 'score: 3', false],
  ['3', '33', false],
])('the texts %j and %j are the same: %s', (expected, got, isSame) => {
  expect([isSameText(expected, got), isSameText(got, expected)]).toEqual([isSame, isSame]);
});

test('two texts that are the same have the same visible characters', () => {
  const text = fc.stringMatching(/^[a1]([ \n\t]?[a1]){0,2}$/);
  const visible = (one: string) => one.replace(/\s/g, '');
  fc.assert(
    fc.property(text, text, (a, b) => !isSameText(a, b) || visible(a) === visible(b)),
    { seed: 1, numRuns: 2_000 },
  );
});

const [milk, tea, hiddenTea] = [{ text: 'milk' }, { text: 'tea' }, { text: 'tea', hidden: true as const }];

test.each<[string, string, ElementState[], ElementState[], boolean]>([
  ['one page hides a row that the other removes', 'li', [milk], [milk, hiddenTea], true],
  ['one page leaves blank what the other removes', '#note', [{}], [], true],
  ['CSS changes the letter case', '#note', [milk], [{ text: 'Milk', isCaseStyled: true }], true],
  ['a row is hidden that should show', 'li', [milk, tea], [milk, hiddenTea], false],
  ['the rows are in another order', 'li', [milk, tea], [tea, milk], false],
  ['an empty row is added', 'li', [milk], [milk, {}], false],
  ['a box is not ticked', 'input', [{ checked: true }], [{ checked: false }], false],
  ['a button is not disabled', 'button', [{ disabled: true }], [{}], false],
  ['a field has another value', 'input', [{ value: '' }], [{ value: 'tea' }], false],
  ['a colour differs', 'td', [{ style: { color: 'red' } }], [{ style: { color: 'blue' } }], false],
])('where %s', (_, select, expected, got, isSame) => {
  expect(differencesOf([{ select, style: [], ignore: [] }], [expected], [got]).length === 0).toBe(isSame);
});

test.each([
  [['click', '#add'], 'Click #add'],
  [['dblclick', 'li'], 'Double-click li'],
  [['hover', 'li'], 'Point at li'],
  [['fill', '#age', 7], 'Type "7" into #age'],
  [['fill', '#age', ''], 'Empty #age'],
  [['select', '#size', 'Large'], 'Choose "Large" in #size'],
  [['press', 'Enter'], 'Press Enter'],
  [['press', '#name', ' '], 'Press Space in #name'],
  [['reload'], 'Reload the page'],
  [{ wait: 1500 }, 'Wait 1.5 seconds'],
])('the step %j reads "%s"', (json, words) => {
  expect(stepText(readStep(json) as Step)).toBe(words);
});

test.each([
  [['clik', '#add'], 'Did you mean "click"?'],
  [['fill', '#name'], 'must have the form ["fill", "#selector", "text"]'],
  [['wait', 100], '{"wait": milliseconds}'],
  [{ wait: -1 }, '{"wait": milliseconds}'],
  ['click', 'is not a step'],
])('%j is refused', (json, advice) => {
  expect(readStep(json)).toContain(advice);
});

test.each([
  ['', 'index.html'],
  ['Main.js', 'main.ts'],
  ['dist/app.js', 'src/app.ts'],
  ['dist/ui/list', 'src/ui/list.ts'],
  ['dist/list.js', undefined],
  ['js/plain.js', undefined],
  ['app.css', undefined],
])('a request for %j gets %s', (path, found) => {
  const paths = ['index.html', 'main.js', 'main.ts', 'plain.js', 'src/app.ts', 'src/ui/list.ts', 'src/data/list.ts'];
  const site = { entry: 'index.html', files: paths.map((one) => ({ path: one, body: '' })) };
  expect(fileAt(site, path)?.path).toBe(found);
});

test('a long list of steps is folded, and keeps its last step', () => {
  const lines = stepsText('index.html', Array<Step>(100).fill({ action: 'reload' })).split('\n');
  expect(lines.length).toBeLessThan(40);
  expect(lines.at(-1)).toContain('100. Reload the page');
});

test('shrinking leaves only the steps that a failure needs', async () => {
  const noise = fc.array(fc.constantFrom('x', 'y', 'z'), { maxLength: 6 });
  const stepsToFailure = async (steps: string[]) => /^.*?a.*?b.*?c/.exec(steps.join(''))?.[0].split('');
  await fc.assert(
    fc.asyncProperty(noise, noise, noise, async (first, second, third) => {
      const failing = [...first, 'a', ...second, 'b', ...third, 'c'];
      expect(await shrinkSteps(failing, (steps) => steps, stepsToFailure)).toEqual(['a', 'b', 'c']);
    }),
    { seed: 1 },
  );
});
