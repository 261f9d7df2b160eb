import { ts } from 'ts-morph';

export interface DocComment {
  /** Markdown: the description, and what the tags say of parameters, the result and errors. */
  description: string;
  examples: string[];
}

/** The `{type}` that JavaScript writes at the start of a tag, and the rest. */
const TYPED = /^(?:\{((?:[^{}]|\{[^{}]*\})*)\})? ?(.*)/;

function sentenceFor(tag: string, text: string): string | undefined {
  const [, type, said = ''] = TYPED.exec(text.replace(/\s+/g, ' ')) ?? [];
  const item = (label: string, meaning: string): string | undefined =>
    type || meaning ? `- ${label}${type ? ` (\`${type}\`)` : ''}${meaning && `: ${meaning}`}` : undefined;
  if (tag === 'throws') return item('Throws', said);
  if (/^returns?$/.test(tag)) return item('Returns', said);
  const [, name, meaning = ''] = /^\[?([\w$.]+)\S*\s*(?:- )?(.*)/.exec(said) ?? [];
  return tag === 'param' && name ? item(`\`${name}\``, meaning) : undefined;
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
