// Control characters but for tab and line feed, lone surrogates, marks of direction, and characters of no width.
// The joiners U+200C and U+200D stay, since names and emoji are spelled with them.
const UNSEEN = /[^\P{Cc}\t\n]|[\p{Cs}\p{Bidi_Control}\u00AD\u200B\u2028\u2029\u2060\uFEFF\uFFFE\uFFFF]/gu;

/** A character as a JavaScript string would spell it. */
export function spellOut(character: string): string {
  if (character === '\r') return '\\r';
  const code = character.codePointAt(0) ?? 0;
  const hex = code.toString(16).toUpperCase();
  if (code > 0xffff) return `\\u{${hex}}`;
  return code < 0xa0 ? `\\x${hex.padStart(2, '0')}` : `\\u${hex.padStart(4, '0')}`;
}

/** Escapes every character that would control a terminal or be invisible. */
export function plainText(text: string): string {
  return text.replace(UNSEEN, spellOut);
}

/** The same on one line, for a name, a path or a table's cell. */
export function plainLine(text: string): string {
  return plainText(text).replace(/[\t\n]+/g, ' ');
}

/** Output that a CI runner cannot take for a command. Similar characters replace the markers, so columns stay lined up. */
export function logSafe(output: string): string {
  return output.replace(/^([^\S\n]*)::/gm, '$1\u2236:').replace(/##(vso)?\[/gi, '##$1\u2045');
}
