import type { ts } from 'ts-morph';

/** One small wrong edit: `text` stands in place of `node`. */
export interface Change {
  node: ts.Node;
  text: string;
  /** A few plain words that quote no code, since students may read them. */
  kind: string;
}

export function changesOf(node: ts.Node, kind: string, texts: string[]): Change[] {
  return texts.map((text) => ({ node, text, kind }));
}
