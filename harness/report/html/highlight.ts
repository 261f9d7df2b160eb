import jsTokens, { type Token } from 'js-tokens';
import { escapeHtml, Markup } from './markup.js';

const KEYWORDS = new Set(
  `abstract as async await break case catch class const continue declare default delete do else enum export extends
  finally for from function if implements import in instanceof interface keyof let namespace new of private protected
  public readonly return satisfies static super switch this throw try type typeof var while yield`.split(/\s+/),
);
const TYPES = new Set('any bigint boolean never number object string symbol unknown void'.split(' '));
const CONSTANTS = new Set('true false null undefined NaN Infinity'.split(' '));

/** The classes of code.css: comment, string, number, keyword, type. */
function classOf({ type, value }: Token, previous: string): string | undefined {
  if (type === 'IdentifierName') {
    if (previous === '.' || previous === '?.') return undefined;
    if (KEYWORDS.has(value)) return 'k';
    if (CONSTANTS.has(value)) return 'n';
    return TYPES.has(value) || /^[A-Z][a-z]/.test(value) ? 't' : undefined;
  }
  if (type === 'Punctuator' || type === 'WhiteSpace') return undefined;
  if (type === 'NumericLiteral') return 'n';
  if (type.endsWith('Comment')) return 'c';
  return type.includes('Template') || type.endsWith('Literal') ? 's' : undefined;
}

/** Returns the HTML of each line of code. The code need not compile. */
export function highlightLines(code: string): Markup[] {
  let html = '';
  let previous = '';
  for (const token of jsTokens(code)) {
    const name = classOf(token, previous);
    previous = token.value;
    const pieces = token.value.split('\n').map(escapeHtml);
    html += pieces.map((piece) => (name ? `<span class="${name}">${piece}</span>` : piece)).join('\n');
  }
  return html.split('\n').map((line) => new Markup(line));
}
