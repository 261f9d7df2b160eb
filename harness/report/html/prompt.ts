import MarkdownIt from 'markdown-it';
import { Markup } from './markup.js';

// HTML in a prompt stays text, and an image becomes a link, since a page loads nothing.
const renderer = new MarkdownIt({ html: false }).disable('image');
const { rules } = renderer.renderer;

// A prompt's headings are no part of the page's outline.
rules.heading_open = () => '<p><strong>';
rules.heading_close = () => '</strong></p>\n';
// A cell's alignment would be an inline style, which the page's policy forbids.
rules.th_open = () => '<th>';
rules.td_open = () => '<td>';

const MOST_KEPT = 1_000;
const rendered = new Map<string, Markup>();

/** Every student's page holds the same prompts, so each is rendered once. */
export function promptHtml(prompt: string): Markup {
  if (rendered.size > MOST_KEPT) rendered.clear();
  const html = rendered.get(prompt) ?? new Markup(renderer.render(prompt));
  rendered.set(prompt, html);
  return html;
}
