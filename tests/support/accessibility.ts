import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

/** Runs axe in dark on a phone and in light on a desktop, and checks that the page does not scroll sideways. */
export async function expectAccessible(page: Page) {
  const before = page.viewportSize();
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of [
    ['dark', 320],
    ['light', 1200],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ preload: false })');
    expect(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id} ${html} ${failureSummary}`)),
    ).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
  await page.setViewportSize(before);
}
