// These functions measure and wrap text before it is coloured.
import { eastAsianWidth } from 'get-east-asian-width';
import { plainText } from '../../model/plain-text.js';
import { cutText } from '../../model/show.js';
import type { Line } from '../difference/line-difference.js';

const MOST_PROSE = 2_000;

function characterWidth(character: string): number {
  if (character < '\u0300') return 1;
  return /[\p{Mn}\p{Me}\p{Cf}]/u.test(character) ? 0 : eastAsianWidth(character.codePointAt(0) ?? 0);
}

/** How many columns a text takes. */
export function widthOf(text: string): number {
  let width = 0;
  for (const character of text) width += characterWidth(character);
  return width;
}

export function lineWidth(line: Line): number {
  return line.reduce((width, segment) => width + widthOf(segment.text), 0);
}

export function blanks(width: number): string {
  return ' '.repeat(Math.max(0, width));
}

/** Cuts a line into lines of at most `width` columns, losing nothing. */
export function fold(line: Line, width: number): Line[] {
  if (lineWidth(line) <= width) return [line];
  const folded: Line[] = [[]];
  let used = 0;
  for (const { text, kind } of line) {
    for (const character of text) {
      used += characterWidth(character);
      if (used > width) {
        folded.push([]);
        used = characterWidth(character);
      }
      const last = folded.at(-1)?.at(-1);
      if (last?.kind === kind) last.text += character;
      else folded.at(-1)?.push({ text: character, kind });
    }
  }
  return folded;
}

function foldText(text: string, width: number): string[] {
  return fold([{ text, kind: 'same' }], width).map((line) => line[0]?.text ?? '');
}

export function fit(text: string, width: number): string {
  return widthOf(text) <= width ? text : `${foldText(text, width - 1)[0]}…`;
}

/** Wraps text between words, and indents it. The text may quote a student, so it is sanitised first. */
export function prose(text: string, indent: number, width: number): string[] {
  const room = width - indent;
  const lines: string[] = [];
  for (const paragraph of plainText(cutText(text, MOST_PROSE)).replaceAll('\t', '  ').split('\n')) {
    let line: string | undefined;
    for (const word of paragraph.split(' ').flatMap((whole) => foldText(whole, room))) {
      if (line !== undefined && widthOf(line) + 1 + widthOf(word) <= room) line += ` ${word}`;
      else {
        if (line !== undefined) lines.push(line);
        line = word;
      }
    }
    lines.push(line ?? '');
  }
  return lines.map((line) => blanks(indent) + line);
}
