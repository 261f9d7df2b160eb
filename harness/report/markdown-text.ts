// Untrusted text as Markdown. A backslash does not stop GitHub or GitLab from reading a mention, a reference or an
// address, but a code span does. So any word that is more than a word goes in one.
import { plainLine } from '../model/plain-text.js';
import { cutText } from '../model/show.js';
import { splitAtCode } from './wording.js';

const MOST_PROSE = 1_000;
const WORD = /^[("'‘“]*(?!www\.|GH-)[\p{L}\p{M}\p{N}]*(?:[-.,'’][\p{L}\p{M}\p{N}]+)*%?[)"'’”.,:;?!…]*$/iu;

/** A run of backticks becomes look-alikes. A span around it would need three or more, and could pass for a fence. */
export function codeSpan(text: string): string {
  const line = plainLine(text).replace(/`{2,}/g, (run) => '\u02CB'.repeat(run.length)) || ' ';
  return line.includes('`') ? `\`\` ${line} \`\`` : `\`${line}\``;
}

/** Sentences on one line, which starts no list or other block. */
export function inline(text: string): string {
  const pieces = splitAtCode(plainLine(cutText(text, MOST_PROSE)).trim()).flatMap((piece, at) =>
    at % 2 === 1
      ? [{ piece, isCode: true }]
      : piece.split(/( +)/).map((word) => ({ piece: word, isCode: !isPlain(word) })),
  );
  // Two spans that touched would read as other delimiters, so they become one.
  const runs: typeof pieces = [];
  for (const { piece, isCode } of pieces.filter((one) => one.piece !== '')) {
    const last = runs.at(-1);
    if (last?.isCode === isCode) last.piece += piece;
    else runs.push({ piece, isCode });
  }
  return runs
    .map(({ piece, isCode }) => (isCode ? codeSpan(piece) : piece))
    .join('')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

function isPlain(word: string): boolean {
  return word.startsWith(' ') || (word.length <= 40 && WORD.test(word));
}

/** A bar would end the cell even in a code span, so one that looks like it stands in. */
export function tableCell(text: string): string {
  return inline(text.replaceAll('|', '∣'));
}

export function table(headings: string[], alignments: string[], rows: string[][]): string {
  return [headings, alignments, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function fenced(lines: string[]): string {
  const text = lines.join('\n');
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `${fence}text\n${text}\n${fence}`;
}

export function bullets(items: string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}

export function paragraphs(blocks: (string | false | undefined)[]): string {
  return blocks.filter(Boolean).join('\n\n');
}

/** A report in pieces, so that a poster can cut it between two. Each is whole Markdown; a blank line joins them. */
export interface MarkdownParts {
  heading: string;
  parts: string[];
}

export function joinParts({ heading, parts }: MarkdownParts): string {
  return `${paragraphs([heading, ...parts])}\n`;
}
