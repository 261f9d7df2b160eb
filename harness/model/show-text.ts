const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '\\': '\\\\', "'": "\\'" };

/** Quotes, backslashes, and whatever cannot be seen or told from a space. */
const NEEDS_ESCAPE = /['\\\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]|(?! )\p{Zs}/gu;

function escapeCharacter(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  return ESCAPES[character] ?? (hex.length > 4 ? `\\u{${hex}}` : `\\u${hex.padStart(4, '0')}`);
}

/** A string literal. */
export function quote(text: string): string {
  return `'${text.replace(NEEDS_ESCAPE, escapeCharacter)}'`;
}

export function isIdentifier(name: string): boolean {
  return /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name);
}

/** "1 item", "2,000 items". */
export function counted(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${count === 1 ? '' : 's'}`;
}

/** About `room` characters of a text, among them the one at `focus`. An ellipsis stands for what is left out. */
export function cutText(text: string, room: number, focus = 0): string {
  if (text.length <= room) return text;
  const start = focus < room * 0.75 ? 0 : Math.floor(focus - room / 2);
  const end = start + room;
  const kept = text.slice(start, end).replace(/^\p{Cs}|\p{Cs}$/gu, '');
  return `${start > 0 ? '…' : ''}${kept}${end < text.length ? '…' : ''}`;
}
