// Serves the site's one HTML page, and the scripts and styles that the build made from pages/.
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { type Context, Hono } from 'hono';
import { builtFile } from '../files/built-file.js';
import { digestOf } from '../files/digest.js';
import { markup } from '../report/html/markup.js';
import type { LtiStep } from './lti/api.js';
import type { SiteEnv } from './requests.js';

/** Only the site's own files run. CodeMirror adds a style sheet, which the nonce allows. Screenshots are `data:` images. */
function policyWith(nonce: string, isLaunched: boolean): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "connect-src 'self'",
    'img-src data:',
    "base-uri 'none'",
    // A platform shows the page in a frame, and gets a form back. No launch says at which address Canvas's own pages are.
    ...(isLaunched ? ['form-action *', 'frame-ancestors *'] : ["form-action 'none'", "frame-ancestors 'none'"]),
  ].join('; ');
}

function pageHtml(folder: string, nonce: string, lti?: LtiStep): string {
  return markup`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Seedmark</title>
    <link rel="icon" href="data:,">
    <link rel="stylesheet" href="${folder}/main.css">
    <script type="module" src="${folder}/main.js" nonce="${nonce}"></script>
    </head>
    <body data-lti="${JSON.stringify(lti ?? null)}"><noscript>This site needs JavaScript. Turn it on, and load the page again.</noscript></body>
    </html>
    `.html;
}

function readBuilt(): { folder: string; files: { name: string; text: string }[] } {
  const files = readdirSync(builtFile('site')).map((name) => ({
    name,
    text: readFileSync(builtFile(`site/${name}`), 'utf8'),
  }));
  // The address changes with the contents, so a browser may keep each file for good.
  return { folder: `/static/${digestOf(files).slice(0, 12)}`, files };
}

let built: ReturnType<typeof readBuilt> | undefined;

/** `lti` is given where a platform has opened the page. */
export function sitePage(c: Context, lti?: LtiStep): Response {
  const nonce = randomBytes(16).toString('base64');
  c.header('Content-Security-Policy', policyWith(nonce, lti !== undefined));
  return c.html(pageHtml((built ??= readBuilt()).folder, nonce, lti));
}

export function pageRoutes(): Hono<SiteEnv> {
  const routes = new Hono<SiteEnv>();
  const { folder, files } = (built ??= readBuilt());

  routes.get('/', (c) => sitePage(c));

  for (const { name, text } of files) {
    const zipped = new Uint8Array(gzipSync(text));
    const headers = {
      'Content-Type': `text/${name.endsWith('.css') ? 'css' : 'javascript'}; charset=utf-8`,
      'Cache-Control': 'public, max-age=31536000, immutable',
      Vary: 'Accept-Encoding',
    };
    routes.get(`${folder}/${name}`, (c) =>
      c.req.header('Accept-Encoding')?.includes('gzip')
        ? c.body(zipped, 200, { ...headers, 'Content-Encoding': 'gzip' })
        : c.body(text, 200, headers),
    );
  }
  return routes;
}
