// Which files of the reference folder make up a page. Nothing else is ever served or put in a kit.
import { withImportedFiles } from '../../model/imports.js';
import { InputError } from '../../model/problem.js';
import { findFile, joinPath } from '../../model/resolve-import.js';
import type { Assignment } from '../../model/spec.js';
import type { SourceFile } from '../../model/submission.js';

const LINK = /<(?:script|link|img)\b[^>]*?\s(?:src|href)\s*=\s*["']?([^"'\s>?#]+)/gi;

function linkedFiles({ path, text }: SourceFile, paths: string[]): string[] {
  return [...text.matchAll(LINK)].flatMap(
    ([, link = '']) => findFile(link.startsWith('/') ? joinPath(link) : joinPath(path, '..', link), paths) ?? [],
  );
}

export function pageFiles(
  { name, reference, support }: Assignment,
  entry: string,
  secretFiles: Set<string>,
): SourceFile[] {
  const refuse = (message: string): never => {
    throw new InputError([{ place: { file: `reference/${name}/${entry}` }, message }]);
  };
  const page = reference.find(({ path }) => path === entry && /\.html?$/i.test(path));
  if (!page)
    return refuse('"run" names this file as the page, but it is no HTML file. Name the .html file that loads it.');

  const paths = reference.map(({ path }) => path);
  const loaded = withImportedFiles([entry, ...linkedFiles(page, paths)], reference);
  const secret = [...loaded].find((path) => secretFiles.has(path));
  if (secret !== undefined) {
    refuse(
      `The page loads ${secret}, which students must not get. Reach the solution through \`seedmark.call\`, and take its types with \`import type\`.`,
    );
  }
  return reference.filter(({ path }) => loaded.has(path) && (path === entry || !support.includes(path)));
}
