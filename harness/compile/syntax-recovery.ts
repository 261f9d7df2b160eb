// Recovers from syntax errors. The declaration that holds an error is blanked, and the rest of the file is kept.
import type { ts } from 'ts-morph';
import type { Diagnostic } from '../model/results.js';
import { declaredNames } from './free-names.js';
import { lineAt, lineOf, parse, syntaxErrors, textOf } from './syntax.js';

export interface BrokenPiece {
  error: Diagnostic;
  text: string;
  /** The name that the piece declared, if that is known. A placeholder now declares it. */
  name?: string;
}

export interface Recovered {
  tree: ts.SourceFile;
  broken: BrokenPiece[];
}

export interface LineError {
  line: number;
  message: string;
}

/** After this many broken pieces, the rest of a file is blanked. */
const MAX_PIECES = 100;

const STARTS_STATEMENT = /^\s*(?!(else|catch|finally)\b)([\p{L}_$@]|\/\*)/u;
const STARTS_FUNCTION =
  /^\s*(export\s|(async\s+)?function\b|(abstract\s+)?class\s|(const|let|var)\s.*(=>|\bfunction\b))/;
const DECLARES =
  /^\s*(?<exported>export\s+(?<byDefault>default\s+)?)?(?:(?:async|abstract|declare|const(?=\s+enum))\s+)*(?:(?<keyword>function|class|const|let|var|enum|namespace|interface|type)\b[\s*]*(?<declared>[\p{L}_$][\p{L}\d_$]*)|(?:[a-zA-Z]+\s+|(?:module\.)?exports\.)(?<guessed>[\p{L}_$][\p{L}\d_$]*)\s*[(=<])/u;

const indentOf = (line: string): number => line.search(/\S|$/);

/** The index of the line after the piece that starts at line index `first`. */
function pieceEnd(lines: string[], first: number): number {
  const indent = indentOf(lines[first] ?? '');
  const body = lines.slice(first + 1).find((line) => !/^\s*(\{|\/\/.*)?\s*$/.test(line)) ?? '';
  // If a body is not indented, its statements would be mistaken for the start of the next piece.
  const flat = /\{\s*$/.test(lines[first] ?? '') && indentOf(body) <= indent;
  const starts = flat ? STARTS_FUNCTION : STARTS_STATEMENT;
  const next = lines.findIndex((line, index) => index > first && indentOf(line) <= indent && starts.test(line));
  return next < 0 ? lines.length : next;
}

/** The index of the line that starts the piece around a top-level statement. */
function pieceStart(tree: ts.SourceFile, lines: string[], statement: ts.Statement): number {
  const starts = tree.statements
    .filter((other) => other.pos <= statement.pos)
    .map((other) => lineAt(tree, other.getStart()) - 1);
  const own = starts.at(-1) ?? 0;
  // A brace too many closes a function early, and leaves the rest of its body behind as statements.
  const owner = starts.findLast((start) => STARTS_FUNCTION.test(lines[start] ?? ''));
  return owner !== undefined && pieceEnd(lines, owner) > own ? owner : own;
}

function errorsAlone(path: string, lines: string[], first: number): LineError[] {
  const piece = parse({ path, text: lines.slice(first, pieceEnd(lines, first)).join('\n').trimEnd() });
  return syntaxErrors(piece).map((error) => ({ line: first + lineAt(piece, error.start), message: textOf(error) }));
}

/** `name` is that of the declaration which holds the error. */
function inPlainWords(message: string, name: string | undefined): string {
  if (name !== undefined && message.startsWith("Unexpected token 'export'"))
    return `This line is inside \`${name}\`, where nothing can be exported. Is a closing } missing above it?`;
  const bracket = /^'([)\]}])' expected/.exec(message)?.[1];
  if (bracket) return `A closing ${bracket} is missing, on this line or above it.`;
  if (message.startsWith('Declaration or statement expected')) return `${message} Is there a } too many?`;
  if (message.startsWith('Unterminated')) return `${message} Is its closing mark missing?`;
  return message;
}

function blank({ tree, broken }: Recovered, first: number, end: number, error: LineError): Recovered {
  const path = tree.fileName;
  const lines = tree.text.split('\n');
  const { exported = '', byDefault, keyword, declared, guessed } = DECLARES.exec(lines[first] ?? '')?.groups ?? {};
  const name = declared ?? guessed;
  const text = lines.slice(first, end).join('\n');
  lines.fill('', first, end);
  const rest = parse({ path, text: lines.join('\n') });
  const piece: BrokenPiece = {
    error: { kind: 'syntax', message: inPlainWords(error.message, name), place: { file: path, line: error.line } },
    text,
  };
  const isDeclaredElsewhere = rest.statements.some((statement) => declaredNames(statement).includes(name ?? ''));
  if (name === undefined || isDeclaredElsewhere) return { tree: rest, broken: [...broken, piece] };

  // With a placeholder, code that uses the name gets no false type errors, and can be traced to this piece.
  const prefix = byDefault ? '' : exported;
  const isType = keyword === 'interface' || keyword === 'type';
  const typePlaceholder = isType || keyword === 'class' || keyword === 'enum' ? `${prefix}type ${name} = any;` : '';
  const valuePlaceholder = isType ? '' : `${prefix}var ${name}: any;${byDefault ? `export default ${name};` : ''}`;
  lines[first] = valuePlaceholder + typePlaceholder;
  const withPlaceholder = parse({ path, text: lines.join('\n') });
  const isReserved = syntaxErrors(withPlaceholder).some(({ start }) => lineAt(withPlaceholder, start) === first + 1);
  if (isReserved) return { tree: rest, broken: [...broken, piece] };
  return { tree: withPlaceholder, broken: [...broken, isType ? piece : { ...piece, name }] };
}

function blankAround(recovered: Recovered, first: number, error: LineError): Recovered {
  const lines = recovered.tree.text.split('\n');
  const givenUp = recovered.broken.length >= MAX_PIECES;
  return blank(recovered, first, givenUp ? lines.length : pieceEnd(lines, first), error);
}

function blankFirstError(recovered: Recovered, error: ts.DiagnosticWithLocation): Recovered {
  const { tree } = recovered;
  const lines = tree.text.split('\n');
  const reported = { line: lineAt(tree, error.start), message: textOf(error) };
  const statement = tree.statements.findLast((candidate) => candidate.getStart() < error.start);
  if (!statement) return blankAround(recovered, reported.line - 1, reported);

  // The parser notices an unclosed bracket far below it. Parsed alone, the piece shows the true place.
  const first = pieceStart(tree, lines, statement);
  const [alone] = errorsAlone(tree.fileName, lines, first);
  if (alone) return blankAround(recovered, first, alone);
  const isInside = error.start < statement.end;
  return blankAround(recovered, isInside ? first : reported.line - 1, reported);
}

/** Blanks pieces until the file parses. */
export function recover(start: Recovered): Recovered {
  let recovered = start;
  for (let [error] = syntaxErrors(recovered.tree); error; [error] = syntaxErrors(recovered.tree)) {
    const isHopeless = recovered.broken.length > MAX_PIECES + 1;
    const whole = { line: lineAt(recovered.tree, error.start), message: textOf(error) };
    recovered = isHopeless ? blank(recovered, 0, Infinity, whole) : blankFirstError(recovered, error);
  }
  return recovered;
}

/** Blanks the statement at a line where Node finds an error that TypeScript's parser does not. */
export function blankLine(recovered: Recovered, error: LineError): Recovered {
  const { tree, broken } = recovered;
  const statement = tree.statements.find((candidate) => lineAt(tree, candidate.end) >= error.line);
  const isHopeless = !statement || broken.length > MAX_PIECES;
  if (isHopeless) return { ...blank(recovered, 0, Infinity, error), tree: parse({ path: tree.fileName, text: '' }) };
  return recover(blank(recovered, lineOf(statement) - 1, lineAt(tree, statement.end), error));
}

/** Blanks a statement for an error that is not in its own text. */
export function blankStatement(recovered: Recovered, statement: ts.Statement, error: Diagnostic): Recovered {
  const [first, end] = [lineOf(statement) - 1, lineAt(statement.getSourceFile(), statement.end)];
  const { tree, broken } = blank(recovered, first, end, { line: first + 1, message: error.message });
  return { tree, broken: broken.map((piece) => (piece === broken.at(-1) ? { ...piece, error } : piece)) };
}
