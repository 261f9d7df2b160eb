// Every kind of report shows a suite's failing line as Jest does: numbered, among its neighbours, and marked with `>`.
import type { SourceExcerpt } from '../../model/results.js';
import { unmarkedLine, type Line } from './line-difference.js';

const MOST_LINES = 20;

export function excerptLines({ line, firstLine, lines }: SourceExcerpt): Line[] {
  const shown = lines.slice(0, MOST_LINES).map((text) => text.replaceAll('\t', '  ').trimEnd());
  const indent = Math.min(...shown.filter(Boolean).map((text) => text.search(/\S/)));
  const width = String(firstLine + shown.length - 1).length;
  return shown.map((text, index) => {
    const number = firstLine + index;
    const margin = `${number === line ? '>' : ' '} ${String(number).padStart(width)} | `;
    return [{ text: margin, kind: 'aside' }, ...unmarkedLine(text.slice(indent))];
  });
}
