import type { ts } from 'ts-morph';

/** Puts `text` at `start`, in place of everything up to `end` if that is given. */
export interface Edit {
  start: number;
  end?: number;
  text: string;
}

export function replacing(node: ts.Node, text: string): Edit {
  return { start: node.getStart(), end: node.end, text };
}

/** Edits at one position keep their order. The line breaks of replaced text are kept, so that line numbers hold. */
export function applyEdits(source: string, edits: Edit[]): string {
  let result = '';
  let copied = 0;
  // Node 20 has no `toSorted` while it makes the compiler's snapshot.
  for (const { start, end = start, text } of [...edits].sort((a, b) => a.start - b.start)) {
    result += source.slice(copied, start) + text + source.slice(start, end).replace(/[^\n]/g, '');
    copied = Math.max(copied, end);
  }
  return result + source.slice(copied);
}
