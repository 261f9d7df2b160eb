import { cutText } from '../model/show.js';

const ROOM = 3_000;

export function firstDifferingOffset(a: string, b: string): number {
  let offset = 0;
  while (offset < a.length && a[offset] === b[offset]) offset++;
  return offset;
}

/** A text without blanks at the end of a line, or at its own end. */
export function trimmed(text: string): string {
  return text
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .trimEnd();
}

/** A text without capitals, and with each run of white space as one space. */
export function loosened(text: string): string {
  return text.toLowerCase().replace(/\s+/g, ' ').trim();
}

export function showText(text: string, focus = 0): string {
  return cutText(text, ROOM, focus);
}

/** Joins the sentences that there are. */
export function sentences(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}

/** Which line of two texts is the first to differ, and how. */
export function describeLines(expected: string, got: string): string {
  const [wanted, given] = [expected.split('\n'), got.split('\n')];
  const at = wanted.findIndex((line, index) => line !== given[index]);
  if (at < 0) return `It should end after line ${wanted.length}, but it goes on.`;
  if (at >= given.length) return `It ends after line ${given.length}, but should have ${wanted.length} lines.`;
  return wanted.length + given.length > 2 ? `The first difference is in line ${at + 1}.` : '';
}
