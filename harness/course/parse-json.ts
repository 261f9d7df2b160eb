import type * as Jsonc from 'jsonc-parser';
import type { Problem } from '../model/problem.js';
import type { SourceFile } from '../model/submission.js';
import { COURSE_LIMITS } from './limits.js';
import { type SpecFile, JsonNode } from './json-node.js';
import { describeSyntaxError } from './syntax-message.js';
import { quote } from './wording.js';

/** Ends the parse: whatever the parser says after a first fault follows from that fault. */
class Unreadable extends Error {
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
    if (!(error instanceof Unreadable)) throw error;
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
      throw new Unreadable(line, message);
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
          throw new Unreadable(line + 1, 'This number is too large. For infinity, write {"$ts": "Infinity"}.');
        }
        add(value, line + 1);
      },
      onError(code, offset, length, line) {
        const kind = printParseErrorCode(code);
        if (/[}\]]/.test(text[offset] ?? '') && text.slice(0, offset).trimEnd().endsWith(',')) {
          throw new Unreadable(lastLine, 'This is not valid JSON. Remove the comma after the last item.');
        }
        // What is missing belongs after the last value, not before the next.
        const at = kind === 'CommaExpected' || text.slice(offset).trim() === '' ? lastLine : line + 1;
        throw new Unreadable(at, describeSyntaxError(kind, text.slice(offset, offset + length)));
      },
    },
    { allowEmptyContent: true },
  );
  if (!root) throw new Unreadable(1, 'The file is empty. Write a JSON object, { … }, in it or remove it.');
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
