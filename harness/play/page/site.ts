// The page's files as they are served. All are in memory, so no request can reach the disk.
import { readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import { builtFile } from '../../files/built-file.js';
import { findFile } from '../../model/resolve-import.js';
import { isCodeFile, type SourceFile } from '../../model/submission.js';
import type { Driver } from '../driver.js';
import { BRIDGE_PATHS } from './messages.js';

export interface Resource {
  type: string;
  body: string;
}

const SCRIPT = 'text/javascript';
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.htm': 'text/html',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.json': 'application/json',
};

/** The bridge must come before the page's own scripts, and after the doctype. */
function withBridge(html: string): string {
  const opening = [/<head(\s[^>]*)?>/i, /<!doctype[^>]*>/i].find((tag) => tag.test(html)) ?? /^/;
  return html.replace(opening, `$&<script src="${BRIDGE_PATHS.script}"></script>`);
}

/** Returns a function that finds the resource at a URL's path. As in TypeScript, `view.js` means `view.ts`. */
export async function buildSite(driver: Driver): Promise<(path: string) => Resource | undefined> {
  const { compilePageScript } = await import('../compile-driver.js');
  const resourceOf = (file: SourceFile): Resource => {
    if (isCodeFile(file.path)) return { type: SCRIPT, body: compilePageScript(driver, file) };
    const type = TYPES[posix.extname(file.path).toLowerCase()] ?? 'text/plain';
    return { type, body: file.path === driver.entry ? withBridge(file.text) : file.text };
  };
  const files = [...driver.support, ...driver.files].filter(({ path }) => !/\.d\.[cm]?ts$/.test(path));
  const resources = new Map(files.map((file) => [file.path, resourceOf(file)]));
  resources.set(BRIDGE_PATHS.script.slice(1), {
    type: SCRIPT,
    body: await readFile(builtFile('browser/bridge.browser.js'), 'utf8'),
  });
  return (path) => resources.get(findFile(path.slice(1), [...resources.keys()]) ?? '');
}
