// Small parts that the pages share.
import { cutText } from '../../model/show.js';
import { splitAtCode, TONE_SIGNS, type Tone } from '../wording.js';
import { markup, type Content, type Markup } from './markup.js';

const MOST_PROSE = 2_000;

/** A message, with its `code` spans set as code. */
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
