import type { ts } from 'ts-morph';
import { lineAt, syntaxErrors } from './syntax.js';

// Curly quotes, dashes, the ellipsis and zero-width marks. One unescaped would double the size of the compiler's snapshot.
const FANCY = /[\u201c\u201d\u201e\u2018\u2019\u2013\u2212\u2026\u200b-\u200d\u2060]/;

// Strings and comments that are already right come first, so that what is inside them is kept.
const PIECES =
  /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`(?:\\.|[^`\\])*`|\/\/.*|[\u201c\u201d\u201e"](.*?)[\u201c\u201d"]|[\u2018\u2019'](.*?)[\u2018\u2019'](?!\p{L})|[\u2013\u2212\u2026\u200b-\u200d\u2060]/gu;

const PLAIN: Record<string, string> = { '–': '-', '−': '-', '…': '...' };

function mendLine(line: string): string {
  return line.replace(PIECES, (piece, doubled?: string, single?: string) => {
    if (doubled !== undefined) return `"${doubled}"`;
    if (single !== undefined) return `'${single}'`;
    return piece.length === 1 ? (PLAIN[piece] ?? '') : piece;
  });
}

/** Undoes a word processor's quotes and dashes, on the lines where they are syntax errors. */
export function mendTypography(tree: ts.SourceFile): string {
  if (!FANCY.test(tree.text)) return tree.text;
  const faulty = new Set(syntaxErrors(tree).map(({ start }) => lineAt(tree, start)));
  return tree.text
    .split('\n')
    .map((line, index) => (faulty.has(index + 1) && FANCY.test(line) ? mendLine(line) : line))
    .join('\n');
}
