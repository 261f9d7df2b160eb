// Takes the README's picture of the class page again. Usage: node bench/pages/screenshot.js
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gradeSamples, launchChromium, repository } from './sample-results.js';

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1140, height: 1092 } });
await page.goto(pathToFileURL(join(gradeSamples(), 'index.html')).href);
await page.screenshot({ path: join(repository, 'docs/images/class-page.png') });
await browser.close();
