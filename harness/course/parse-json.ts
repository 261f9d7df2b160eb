import type * as Jsonc from 'jsonc-parser';
import type { Problem } from '../model/problem.js';
import type { SourceFile } from '../model/submission.js';
import { COURSE_LIMITS } from './limits.js';
import { type SpecFile, JsonNode } from './json-node.js';
import { quote } from './wording.js';

/** This ends the parse, because every later error would only be a result of the first. */
class JsonSyntaxError extends Error {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

/** JSON with comments, and the line of every value. Undefined if it cannot be read. */
export async function parseJson(
  { path, text }: SourceFile,
  problems: Problem[],
): Promise<JsonNode<unknown> | undefined> {
  const parser = await import('jsonc-parser');
  try {
    return build(parser, text, { path, problems, lines: new Map(), damaged: new Set() });
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    problems.push({ place: { file: path, line: error.line }, message: error.message });
    return undefined;
  }
}

function build({ visit, printParseErrorCode }: typeof Jsonc, text: string, file: SpecFile): JsonNode<unknown> {
  const open: object[] = [];
  let root: JsonNode<unknown> | undefined;
  let field = { name: '', line: 1 };
  let lastLine = 1;

  function add(value: unknown, line: number): void {
    const parent = open.at(-1);
    lastLine = line;
    if (!parent) root = new JsonNode(value, line, file);
    else if (Array.isArray(parent)) file.lines.get(parent)?.set(parent.push(value) - 1, line);
    else addField(file, parent, field, value);
  }

  function begin(container: object, line: number): void {
    if (open.length >= COURSE_LIMITS.jsonDepth) {
      const message = `Values are nested more than ${COURSE_LIMITS.jsonDepth} deep. Build this one with {"$ts": "…"}.`;
      throw new JsonSyntaxError(line, message);
    }
    add(container, line);
    file.lines.set(container, new Map());
    open.push(container);
  }

  function end(_offset: number, length: number, line: number): void {
    // The end of the text also ends a container, with no bracket.
    if (length > 0) lastLine = line + 1;
    open.pop();
  }

  // The parser counts lines from 0.
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => begin({}, line + 1),
      onArrayBegin: (_offset, _length, line) => begin([], line + 1),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty: (name, _offset, _length, line) => void (field = { name, line: line + 1 }),
      onLiteralValue(value, _offset, _length, line) {
        if (value === Infinity || value === -Infinity) {
          throw new JsonSyntaxError(line + 1, 'This number is too large. For infinity, write {"$ts": "Infinity"}.');
        }
        add(value, line + 1);
      },
      onError(code, offset, length, line) {
        const kind = printParseErrorCode(code);
        if (/[}\]]/.test(text[offset] ?? '') && text.slice(0, offset).trimEnd().endsWith(',')) {
          throw new JsonSyntaxError(lastLine, 'This is not valid JSON. Remove the comma after the last item.');
        }
        // A missing comma or bracket is reported on the line of the value that it should follow.
        const at = kind === 'CommaExpected' || text.slice(offset).trim() === '' ? lastLine : line + 1;
        throw new JsonSyntaxError(at, describeSyntaxError(kind, text.slice(offset, offset + length)));
      },
    },
    { allowEmptyContent: true },
  );
  if (!root) throw new JsonSyntaxError(1, 'The file is empty. Write a JSON object, { … }, in it or remove it.');
  return root;
}

function addField(file: SpecFile, parent: object, field: { name: string; line: number }, value: unknown): void {
  const lines = file.lines.get(parent);
  const first = lines?.get(field.name);
  if (first !== undefined) {
    const message = `${quote(field.name)} is given twice, first on line ${first}. Remove one of them.`;
    file.problems.push({ place: { file: file.path, line: field.line }, message });
    return;
  }
  lines?.set(field.name, field.line);
  // An assignment would lose a field that is called __proto__.
  Object.defineProperty(parent, field.name, { value, enumerable: true, writable: true, configurable: true });
}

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

function describeSyntaxError(kind: string, token: string): string {
  const foreign = FOREIGN_WORDS.find(([pattern]) => pattern.test(token))?.[1];
  const cause =
    MESSAGES[kind] ?? foreign?.(token) ?? `If ${quote(token)} is a name or a text, put it in double quotes.`;
  return `This is not valid JSON. ${cause}`;
}
