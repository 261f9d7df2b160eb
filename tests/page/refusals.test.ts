// An instructor's mistake is refused with its place, its cause and the way out.
import { describe, expect, test } from 'vitest';
import { chromiumPath } from '../support/browser.js';
import { ADD, counter, pageMarker } from './support.js';

const prepare = pageMarker();
const withFields = (fields: object, reference = counter()) =>
  prepare({ observe: ['#count'], tests: [{ steps: [ADD] }], ...fields }, reference);
const withSteps = (...steps: unknown[]) => ({ tests: [{ steps }] });

async function expectRefusal(fields: object, message: string, reference?: Record<string, string>) {
  const problem = { place: { file: 'questions/work/q.json' }, message: expect.stringContaining(message) };
  await expect(withFields(fields, reference)).rejects.toMatchObject({ problems: [problem] });
}

test.each([
  [{ page: 'main.ts' }, 'is no HTML file'],
  [{ observe: [] }, 'does not say what to compare'],
  [{ tests: undefined }, 'has no "tests"'],
  [{ uses: ['show'] }, 'does not go with "page"'],
  [{ tests: [{ args: [1] }] }, 'does not go with "page"'],
  [{ tests: [{ random: { count: 501 } }] }, 'at most 500'],
  [withSteps(['clik', '#add']), 'Did you mean "click"?'],
  [withSteps({ wait: 7_200_001 }), 'the limit is two hours'],
])('%j is refused as it is read', (fields, message) => expectRefusal(fields, message));

describe.skipIf(!chromiumPath)("on the reference's page", () => {
  test.each([
    [{ observe: ['#cuont'] }, '"#cuont" matches nothing'],
    [{ observe: ['p['] }, 'is not a CSS selector'],
    [{ observe: [{ select: '#count', style: ['colour'] }] }, '"colour" is not a CSS property'],
    [withSteps(ADD, ['click', '#ad']), 'Step 2 cannot be done'],
    [withSteps(['fill', '#add', 'text']), 'is not a field'],
    [withSteps(['press', 'Return key']), 'is not a key'],
    [{ tests: [{ random: { count: 1, generator: 'clicks' } }] }, 'has no generator "clicks"'],
  ])('%j is refused', (fields, message) => expectRefusal(fields, message));

  test('what differs between two runs is refused', () =>
    expectRefusal({}, '"#count" was not the same', counter("$('count').textContent = crypto.randomUUID();")));

  test('steps that change nothing, and an error in a script, get a warning', async () => {
    const { plan } = await withFields({}, counter("throw new Error('Not written yet');"));
    expect(plan.warnings).toMatchObject([
      { place: { file: 'reference/work/main.ts', line: 4 }, isSerious: true },
      { message: expect.stringContaining('a page that does nothing would pass') },
    ]);
  });
});
