// This file escapes untrusted text for Markdown. A backslash does not stop GitHub or GitLab from linking a mention, a
// reference or an address, but a code span does. So anything but a plain word goes in a code span.
import { plainLine } from '../model/plain-text.js';
import { cutText } from '../model/show.js';
import { splitAtCode } from './wording.js';

const MOST_PROSE = 1_000;
const LONGEST_WORD = 40;
const WORD = /^[("'‘“]*(?!www\.|GH-)[\p{L}\p{M}\p{N}]*(?:[-.,'’][\p{L}\p{M}\p{N}]+)*%?[)"'’”.,:;?!…]*$/iu;

/** A run of backticks is replaced by similar characters, since a span around it could be read as a fence. */
export function codeSpan(text: string): string {
  const line = plainLine(text).replace(/`{2,}/g, (run) => '\u02CB'.repeat(run.length)) || ' ';
  return line.includes('`') ? `\`\` ${line} \`\`` : `\`${line}\``;
}

interface InlineRun {
  text: string;
  isCode: boolean;
}

/** Escapes text as one line that starts no list or other block. */
export function inline(text: string): string {
  const pieces = splitAtCode(plainLine(cutText(text, MOST_PROSE)).trim());
  const runs = joinRuns(
    pieces.flatMap((piece, at) => (at % 2 === 1 ? [{ text: piece, isCode: true }] : runsOf(piece))),
  );
  const markdown = runs.map((run) => (run.isCode ? codeSpan(run.text) : run.text)).join('');
  return markdown.replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

/** Neighbouring words that are set as code share one span, and the punctuation after them stays outside it. */
function runsOf(prose: string): InlineRun[] {
  const words = prose.split(' ').map((text) => ({ text, isCode: text.length > LONGEST_WORD || !WORD.test(text) }));
  return words.flatMap(({ text, isCode }, at) => {
    const next = words[at + 1];
    if (isCode && next?.isCode) return [{ text: `${text} `, isCode }];
    const end = /.[.,:;]$/.test(text) ? -1 : text.length;
    return [
      { text: text.slice(0, end), isCode },
      { text: text.slice(end) + (next ? ' ' : ''), isCode: false },
    ];
  });
}

/** Adjacent code spans are merged, because their backticks would otherwise be read as one delimiter. */
function joinRuns(runs: InlineRun[]): InlineRun[] {
  const joined: InlineRun[] = [];
  for (const run of runs.filter(({ text }) => text !== '')) {
    const last = joined.at(-1);
    if (last?.isCode === run.isCode) last.text += run.text;
    else joined.push(run);
  }
  return joined;
}

/** A `|` would end the cell even in a code span, so a similar character replaces it. */
export function tableCell(text: string): string {
  return inline(text.replaceAll('|', '∣'));
}

export function fenced(lines: string[]): string {
  const text = lines.join('\n');
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `${fence}text\n${text}\n${fence}`;
}
