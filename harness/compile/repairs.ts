// Repairs pasted code. A chat or a web page adds Markdown's fences and prose, and a word processor changes the quotes.
import { ts } from 'ts-morph';
import { lineAt, parse, syntaxErrors, walk } from './syntax.js';

const FENCE = /^[ \t]*(?:`{3,}|~{3,})[ \t]*(?:([\w+#-]+)(?:[ \t:][^`\r\n]*)?)?$/gm;
const OUR_LANGUAGES = /^([cm]?[jt]sx?|typescript|javascript|node)$/i;
const DECLARATION = /^\s*(import\s.*['"]|export\s|(async\s+)?function\b.*\(|class\s.*\{|(const|let|var)\s.*=)/m;

/** Each fence takes a parse of the file, so any beyond these are left as syntax errors. */
const MOST_FENCES = 40;

interface Fence {
  start: number;
  end: number;
  language?: string;
}

/** Replaces a range with spaces, so that every position and line number stays as it was. */
function blanked(text: string, start: number, end: number): string {
  return text.slice(0, start) + text.slice(start, end).replace(/[^\r\n]/g, ' ') + text.slice(end);
}

/** Whether a position is in a comment, or in a template literal that began on an earlier line. */
function isQuoted(tree: ts.SourceFile, position: number): boolean {
  let isInside = false;
  walk(tree, (node) => {
    if (node.pos > position || node.end <= position) return false;
    const comments = ts.getLeadingCommentRanges(tree.text, node.pos) ?? [];
    isInside ||= comments.some(({ pos, end }) => pos < position && position < end);
    isInside ||= ts.isTemplateLiteralToken(node) && node.getStart() < position;
    return true;
  });
  return isInside;
}

/** Blanks the fences in a file's text, and also the prose outside them. */
export function withoutFences(tree: ts.SourceFile): string {
  const path = tree.fileName;
  let { text } = tree;
  const fences: Fence[] = [];
  for (const { 0: line, 1: language, index: start } of [...text.matchAll(FENCE)].slice(0, MOST_FENCES)) {
    if (isQuoted(parse({ path, text }), start)) continue;
    fences.push({ start, end: start + line.length, language });
    text = blanked(text, start, start + line.length);
  }
  // If the fences are not in pairs, nothing shows which side of a fence is the code.
  if (fences.length === 0 || fences.length % 2 === 1) return text;
  for (let index = 0; index <= fences.length; index++) {
    const [start, end] = [fences[index - 1]?.end ?? 0, fences[index]?.start ?? text.length];
    const isFenced = index % 2 === 1;
    if (isFenced && OUR_LANGUAGES.test(fences[index - 1]?.language ?? 'ts')) continue;
    const part = text.slice(start, end);
    if (!DECLARATION.test(part) && (isFenced || syntaxErrors(parse({ path, text: part })).length > 0))
      text = blanked(text, start, end);
  }
  return text;
}

// Curly quotes, dashes, the ellipsis and zero-width marks are escaped, or the compiler's snapshot would double in size.
const FANCY = /[\u201c\u201d\u201e\u2018\u2019\u2013\u2212\u2026\u200b-\u200d\u2060]/;

// Strings and comments that are already right come first, so that what is inside them is kept.
const PIECES =
  /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`(?:\\.|[^`\\])*`|\/\/.*|[\u201c\u201d\u201e"](.*?)[\u201c\u201d"]|[\u2018\u2019'](.*?)[\u2018\u2019'](?!\p{L})|[\u2013\u2212\u2026\u200b-\u200d\u2060]/gu;

const PLAIN: Record<string, string> = { '–': '-', '−': '-', '…': '...' };

function repairLine(line: string): string {
  return line.replace(PIECES, (piece, doubled?: string, single?: string) => {
    if (doubled !== undefined) return `"${doubled}"`;
    if (single !== undefined) return `'${single}'`;
    return piece.length === 1 ? (PLAIN[piece] ?? '') : piece;
  });
}

/** Undoes a word processor's quotes and dashes, on the lines where they are syntax errors. */
export function repairTypography(tree: ts.SourceFile): string {
  if (!FANCY.test(tree.text)) return tree.text;
  const faulty = new Set(syntaxErrors(tree).map(({ start }) => lineAt(tree, start)));
  return tree.text
    .split('\n')
    .map((line, index) => (faulty.has(index + 1) && FANCY.test(line) ? repairLine(line) : line))
    .join('\n');
}
