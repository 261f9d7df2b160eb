import type { TestResult } from '../../model/results.js';
import { type Content, markup } from './markup.js';

function figure(caption: string, base64: string): Content {
  return markup`<figure><figcaption class="label">${caption}</figcaption><img alt="${caption}" src="data:image/webp;base64,${base64}"></figure>`;
}

/** Shows both pages side by side, as they were when a test of a page failed. */
export function screenshots(tests: TestResult[]): Content {
  return tests.map(
    ({ name, report }) =>
      report?.screenshots &&
      markup`<div class="screenshots">
        ${figure(`The expected page (${name})`, report.screenshots.expected)}
        ${figure(`Your page (${name})`, report.screenshots.got)}
        </div>`,
  );
}
