import { statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { InputError } from '../model/problem.js';
import type { Similarity } from '../model/similarity.js';
import { replaceFiles } from './files/staging.js';

/** Writes the page of similar pairs to an .html file, or into a folder, and returns the file's path. */
export async function writeSimilarityPage(similarity: Similarity, out: string): Promise<string> {
  const file = pageFile(out);
  const { similarityHtml } = await import('./html/similarity-html.js');
  const html = similarityHtml(similarity);
  await replaceFiles(dirname(file), async (stage) => {
    stage(basename(file), html);
    return [];
  });
  return file;
}

/** Any other kind of file is refused, so that a slip cannot replace results.json or marks.csv. */
function pageFile(out: string): string {
  if (/\.html?$/i.test(out)) return out;
  if (extname(out) === '' || statSync(out, { throwIfNoEntry: false })?.isDirectory())
    return join(out, 'similarity.html');
  const message = 'The report on similarity is a web page. Give --out a name that ends in .html, or a folder.';
  throw new InputError([{ place: { file: out }, message }]);
}
