import { plainText } from '../../model/plain-text.js';

/** HTML that is safe to write. Anything else that goes into `markup` is escaped. */
export class Markup {
  constructor(readonly html: string) {}
}

export type Content = Markup | string | number | false | null | undefined | Content[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };
const NEEDS_CARE = /[^\n -~]|[&<>"']/;

export function escapeHtml(text: string): string {
  return NEEDS_CARE.test(text) ? plainText(text).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? '') : text;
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
