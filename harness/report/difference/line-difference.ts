import { plainText, spellOut } from '../../model/plain-text.js';
import { cutText } from '../../model/show.js';
import { align, joinNeighbours, type DiffChunk } from './align.js';

/** A segment is a piece of a line, ready to show. An `aside` is Seedmark's own remark within the student's text. */
export interface Segment {
  text: string;
  kind: 'same' | 'changed' | 'aside';
}

export type Line = Segment[];

export type DiffSide = 'expected' | 'got';

/** Lines longer than this lose what is far from a difference. */
const LONG_LINE = 240;
const CONTEXT = 40;
/** A quoted character counts as one word, so that a highlight in a list of them covers whole items. */
const WORDS = /'[^' ]'|[\p{L}\p{M}\p{N}_]{1,30}|[^]/gu;

/** Makes tabs, unusual spaces and control characters visible. */
export function visible(text: string): string {
  return plainText(text)
    .replace(/[^\P{Zs} ]/gu, spellOut)
    .replaceAll('\t', '→');
}

export function unmarkedLine(text: string, most = LONG_LINE): Line {
  return [{ text: visible(cutText(text, most)), kind: 'same' }];
}

/** Marks a line that the other side does not have. */
export function extraLine(text: string): Line {
  return [{ text: text === '' ? '↵' : changedText(cutText(text, LONG_LINE), ''), kind: 'changed' }];
}

export function lineDifference(expected: string, got: string): Record<DiffSide, Line> {
  const chunks = absorbChanceMatches(align(expected.match(WORDS) ?? [], got.match(WORDS) ?? []));
  return { expected: sideOf(chunks, 'expected'), got: sideOf(chunks, 'got') };
}

/** Merges two changed words into one change if only a space lies between them. */
function absorbChanceMatches(chunks: DiffChunk[]): DiffChunk[] {
  const replacesWords = (chunk: DiffChunk | undefined): boolean =>
    chunk !== undefined && /\S/.test(chunk.expected.join('') + chunk.got.join(''));
  const isChance = (chunk: DiffChunk, at: number): boolean =>
    chunk.expected.join('') === ' ' && replacesWords(chunks[at - 1]) && replacesWords(chunks[at + 1]);
  return joinNeighbours(chunks.map((chunk, at) => (isChance(chunk, at) ? { ...chunk, same: false } : chunk)));
}

function sideOf(chunks: DiffChunk[], side: DiffSide): Line {
  const isLong = chunks.reduce((length, chunk) => length + chunk[side].join('').length, 0) > LONG_LINE;
  const line: Line = [];
  let length = 0;
  for (const [index, chunk] of chunks.entries()) {
    if (isLong && length > LONG_LINE) return [...line, { text: '…', kind: 'aside' }];
    const text = chunk[side].join('');
    const other = chunk[side === 'got' ? 'expected' : 'got'].join('');
    const segments: Segment[] = !chunk.same
      ? [{ text: changedText(cutText(text, LONG_LINE), other), kind: 'changed' }]
      : isLong
        ? shortened(text, index > 0, index < chunks.length - 1)
        : unmarkedLine(text);
    line.push(...segments.filter((segment) => segment.text !== ''));
    length += segments.reduce((sum, segment) => sum + segment.text.length, 0);
  }
  return line;
}

/** Keeps only the ends of an unchanged text that touch a difference. */
function shortened(text: string, keepStart: boolean, keepEnd: boolean): Segment[] {
  if (text.length <= 3 * CONTEXT) return unmarkedLine(text);
  const characters = [...text];
  return [
    ...unmarkedLine(keepStart ? characters.slice(0, CONTEXT).join('') : ''),
    { text: '…', kind: 'aside' },
    ...unmarkedLine(keepEnd ? characters.slice(-CONTEXT).join('') : ''),
  ];
}

/** Where the difference is one that the eye would miss, it is spelled out. */
function changedText(text: string, other: string): string {
  const looksAlike = text.normalize() === other.normalize();
  const unseen = looksAlike ? /[^ -~]/gu : /\p{Default_Ignorable_Code_Point}/gu;
  // If whole words were added or dropped, the single space beside them is not marked.
  return visible(text)
    .replace(unseen, spellOut)
    .replace(text.trim() === '' || other.trim() !== '' ? /^ +| +$| {2,}/g : / {2,}/g, (blanks) =>
      '·'.repeat(blanks.length),
    );
}
