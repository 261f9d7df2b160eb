// Code that is copied from a chat or a web page often comes with Markdown's fences, and with the prose around them.
import { ts } from 'ts-morph';
import { parse, syntaxErrors, walk } from './syntax.js';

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

/** Spaces keep every position and line as it was. */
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

/** The text with its fences blanked, and with them what stands outside them and is not code. */
export function withoutFences(tree: ts.SourceFile): string {
  const path = tree.fileName;
  let { text } = tree;
  const fences: Fence[] = [];
  for (const { 0: line, 1: language, index: start } of [...text.matchAll(FENCE)].slice(0, MOST_FENCES)) {
    if (isQuoted(parse({ path, text }), start)) continue;
    fences.push({ start, end: start + line.length, language });
    text = blanked(text, start, start + line.length);
  }
  // Without pairs, nothing shows which side of a fence is the code.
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
