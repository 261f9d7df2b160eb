import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { repository } from '../support/folders.js';

const read = (path: string) => readFileSync(join(repository, path), 'utf8');
const tokensOf = (page: string) => new MarkdownIt().parse(read(page), {});
const filesIn = (folder: string, pattern: RegExp) =>
  readdirSync(join(repository, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));

const docs = filesIn('docs', /\.md$/);

/** The anchors that GitHub makes from a page's headings. */
function anchorsOf(page: string) {
  return tokensOf(page)
    .filter((_, index, tokens) => tokens[index - 1]?.type === 'heading_open')
    .map(({ content }) => content.toLowerCase().replace(/[^\w -]/g, ''))
    .map((heading) => heading.replaceAll(' ', '-'));
}

function linksOf(page: string) {
  return tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .map((token) => String(token.attrGet('href') ?? token.attrGet('src') ?? ''))
    .filter((link) => link && !/^https?:/.test(link))
    .map((link) => {
      const [path, anchor] = link.split('#');
      return { page, path: path ? join(dirname(page), path) : page, anchor };
    });
}

test('every link leads to a file, and every anchor to a heading', () => {
  const links = ['README.md', 'reports/README.md', ...docs].flatMap(linksOf);
  expect(links.length).toBeGreaterThan(20);
  expect(links.filter(({ path }) => !existsSync(join(repository, path)))).toEqual([]);
  expect(links.filter(({ path, anchor }) => anchor && !anchorsOf(path).includes(anchor))).toEqual([]);
});

test('the contents page lists every page', () => {
  const listed = ['docs/README.md', ...linksOf('docs/README.md').map(({ path }) => path)];
  expect(docs.filter((page) => !listed.includes(page))).toEqual([]);
});

test('every page that the source names exists', () => {
  const named = filesIn('harness', /\.(ts|json|md|yml)$/).flatMap(
    (file) => read(file).match(/\bdocs\/[\w/-]+\.md/g) ?? [],
  );
  expect(named.filter((page) => !docs.includes(page))).toEqual([]);
});
