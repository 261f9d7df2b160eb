import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { builtFile } from '../../files/built-file.js';
import { markup, Markup, type Content } from './markup.js';

interface Page {
  title: string;
  /** The style sheets in assets/ that it needs besides page.css. */
  styles: string[];
  /** The name of a `*.browser.ts` file. */
  script?: string;
  body: Content;
}

/** A style sheet or script, with the hash by which the page's policy allows it and nothing else. */
interface Inlined {
  source: Markup;
  cspHash: string;
}

const inlinedFiles = new Map<string, Inlined>();

function inlined(paths: string[]): Inlined {
  const known = inlinedFiles.get(paths.join());
  if (known) return known;
  const source = paths.map((path) => readFileSync(builtFile(path), 'utf8').replace(/\r?\n */g, '\n')).join('');
  const hash = createHash('sha256').update(source).digest('base64');
  const made = { source: new Markup(source), cspHash: `'sha256-${hash}'` };
  inlinedFiles.set(paths.join(), made);
  return made;
}

/** Renders a page as one file that opens offline and can load nothing else. */
export function page({ title, styles, script, body }: Page): string {
  const style = inlined(['page', ...styles].map((name) => `assets/report/${name}.css`));
  const code = script === undefined ? undefined : inlined([`browser/${script}.browser.js`]);
  const policy = [
    "default-src 'none'",
    `style-src ${style.cspHash}`,
    `script-src ${code?.cspHash ?? "'none'"}`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return markup`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${new Markup(policy.join('; '))}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="referrer" content="no-referrer">
    <title>${title}</title>
    <style>${style.source}</style>
    </head>
    <body>
    ${body}
    ${code && markup`<script>${code.source}</script>`}
    </body>
    </html>
    `.html;
}
