import { ts } from 'ts-morph';

export interface DocComment {
  /** Markdown: the description, and what the tags say of parameters, the result and errors. */
  description: string;
  examples: string[];
}

/** A tag's text without the `{type}` that JavaScript writes before it. */
const untyped = (text: string): string => text.replace(/^\{(?:[^{}]|\{[^{}]*\})*\}\s*/, '');

function sentenceFor(tag: string, text: string): string | undefined {
  const oneLine = text.replace(/\s+/g, ' ');
  if (tag === 'throws') return `- Throws ${oneLine.replace(/^\{(.*?)\}/, '`$1`')}`;
  const said = untyped(oneLine);
  if (/^returns?$/.test(tag)) return said ? `- Returns: ${said}` : undefined;
  const [, name, meaning] = /^\[?([\w$.]+)\S*\s+(?:- )?(.+)/.exec(said) ?? [];
  return tag === 'param' && meaning ? `- \`${name}\`: ${meaning}` : undefined;
}

/** Only a doc comment is read. Other comments are notes of the author, and may give the solution away. */
export function docCommentOn(node: ts.Node): DocComment {
  const source = node.getSourceFile().text;
  const comments = (ts.getLeadingCommentRanges(source, node.pos) ?? []).map(({ pos, end }) => source.slice(pos, end));
  const comment =
    comments.findLast((text) => text.startsWith('/**') && !/@(file|module|typedef|license)/.test(text)) ?? '';
  const body = comment
    .slice(3, -2)
    .replace(/^[ \t]*\* ?/gm, '')
    .replace(/\{@link\w*\s+([^}\s]+)[^}]*\}/g, '`$1`');
  const [description = '', ...rest] = body
    .split(/^\s*@(\w+)|(?<= )@(?=(?:example|param|returns?|throws)\b)(\w+)/m)
    .filter((part) => part !== undefined);
  const tags = rest.flatMap((tag, index) => (index % 2 === 0 ? { tag, text: (rest[index + 1] ?? '').trim() } : []));
  const textsOf = (wanted: string): string[] => tags.filter(({ tag }) => tag === wanted).map(({ text }) => text);
  const facts = tags.flatMap(({ tag, text }) => sentenceFor(tag, text) ?? []).join('\n');
  return {
    description: [description.trim(), ...textsOf('description'), facts].filter(Boolean).join('\n\n'),
    examples: textsOf('example'),
  };
}
