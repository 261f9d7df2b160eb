import { logSafe, plainLine } from '../../model/plain-text.js';

const MOST_LINES = 25;

/** Lines that may quote what a student wrote, such as the name of a file. */
export function safeLines(lines: string[]): string {
  return logSafe(lines.map(plainLine).join('\n'));
}

/** A heading with its items below it, or nothing if there are none. */
export function section(heading: string, items: string[], most = MOST_LINES): string[] {
  const rest = items.length > most ? [`and ${items.length - most} more`] : [];
  return items.length === 0 ? [] : ['', heading, ...[...items.slice(0, most), ...rest].map((item) => `  ${item}`)];
}

export function someOf(ids: string[]): string {
  return ids.slice(0, MOST_LINES).join(', ') + (ids.length > MOST_LINES ? ` and ${ids.length - MOST_LINES} more` : '');
}

export function markWord(mark: number | null): string {
  return mark === null ? 'no mark' : `${mark}`;
}
