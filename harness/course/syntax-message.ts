import { quote } from './wording.js';

/** By the name of jsonc-parser's error. */
const MESSAGES: Record<string, string> = {
  CommaExpected: 'A comma is missing after the value on this line, or a quote mark in a text is not written as \\".',
  ColonExpected: 'A colon is missing after the name of the field.',
  PropertyNameExpected: 'A field name in double quotes is expected here. Check the commas and brackets before it.',
  ValueExpected: 'A value is missing here. Check the commas and brackets before it.',
  CloseBraceExpected: 'A closing } is missing.',
  CloseBracketExpected: 'A closing ] is missing.',
  EndOfFileExpected: 'The JSON has ended, but the file goes on. Look for a } too many, or a { too few.',
  UnexpectedEndOfComment: 'This comment is never closed. End it with */.',
  UnexpectedEndOfString: 'This text is not closed on its line. End it with ", and write a line break in it as \\n.',
  UnexpectedEndOfNumber: 'This number is not complete. Put a digit after the point or the "e".',
  InvalidUnicode: '\\u must be followed by four hexadecimal digits. Write a plain backslash as \\\\.',
  InvalidEscapeCharacter: 'This text has a backslash that JSON does not know. Write a plain backslash as \\\\.',
  InvalidCharacter: 'This text holds a tab or another control character. Write a tab as \\t.',
};

/** What people write for JSON's own words, by habit from other languages. */
const FOREIGN_WORDS: [pattern: RegExp, advice: (word: string) => string][] = [
  [/^```/, () => 'Remove the ``` lines around it.'],
  [/^['`‘’“”„]/, () => 'JSON takes only straight double quotes: "…".'],
  [/^(undefined|NaN|-?Infinity|\d+n)$/, (word) => `JSON has no ${word}. Write {"$ts": "${word}"}.`],
  [/^(true|false|null)$/i, (word) => `Write ${word} in lower case.`],
  [/^None$/, () => 'Write null for None.'],
  [/^#/, () => 'A comment starts with //.'],
  [/^\s/, () => 'This line holds a no-break space or another unusual blank. Replace it with a plain space.'],
  [/^[-+.]/, () => 'Write a number as in -1, 0.5 or 2, with a digit before any point and no plus sign.'],
];

export function describeSyntaxError(kind: string, token: string): string {
  const foreign = FOREIGN_WORDS.find(([pattern]) => pattern.test(token))?.[1];
  const cause =
    MESSAGES[kind] ?? foreign?.(token) ?? `If ${quote(token)} is a name or a text, put it in double quotes.`;
  return `This is not valid JSON. ${cause}`;
}
