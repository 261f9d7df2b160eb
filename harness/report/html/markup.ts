import { plainText } from '../../model/plain-text.js';
import { cutText } from '../../model/show.js';
import { splitAtCode, TONE_SIGNS, type Tone } from '../wording.js';

/** HTML that is safe to write. Anything else that goes into `markup` is escaped. */
export class Markup {
  constructor(readonly html: string) {}
}

export type Content = Markup | string | number | false | null | undefined | Content[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };
const NEEDS_ESCAPING = /[^\n -~]|[&<>"']/;
const MOST_PROSE = 2_000;

export function escapeHtml(text: string): string {
  return NEEDS_ESCAPING.test(text)
    ? plainText(text).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? '')
    : text;
}

function htmlOf(content: Content): string {
  if (content instanceof Markup) return content.html;
  if (Array.isArray(content)) return content.map(htmlOf).join('');
  return content || content === 0 ? escapeHtml(String(content)) : '';
}

const withoutIndents = new WeakMap<TemplateStringsArray, string[]>();

/** A template's own indentation is dropped; that of the text put into it is kept. */
export function markup(template: TemplateStringsArray, ...contents: Content[]): Markup {
  const strings = withoutIndents.get(template) ?? template.map((string) => string.replace(/\n +/g, '\n'));
  withoutIndents.set(template, strings);
  return new Markup(strings.reduce((html, string, at) => html + htmlOf(contents[at - 1]) + string));
}

/** Renders a message, with its `code` spans set as code. */
export function sentence(message: string): Content {
  return splitAtCode(cutText(message, MOST_PROSE)).map((piece, at) =>
    at % 2 === 1 ? markup`<code>${piece}</code>` : piece,
  );
}

export function sign(tone: Tone, meaning: string): Markup {
  return markup`<span class="sign ${tone}" role="img" aria-label="${meaning}">${TONE_SIGNS[tone]}</span>`;
}

export function list(items: Content[]): Markup {
  return markup`<ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>`;
}

export function section(title: string, content: Content): Markup {
  return markup`<section><h2>${title}</h2>${content}</section>\n`;
}

/** Bars are SVG, whose sizes are attributes: the pages' policy forbids inline styles. */
export function bar(share: number): Markup {
  return markup`<svg class="bar" aria-hidden="true"><rect width="${(100 * share || 0).toFixed(1)}%" height="100%"/></svg>`;
}
