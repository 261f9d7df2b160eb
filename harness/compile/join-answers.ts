// On the site, each question has an answer of its own. This gives an answer the declarations that it uses from the others.
import { ts } from 'ts-morph';
import { groupBy } from '../model/group-by.js';
import { isCodeFile, isTestFile, type SourceFile } from '../model/submission.js';
import { freeIdentifiers } from './free-names.js';
import { type CodeUnit, outline, statementOf } from './outline.js';
import { isStub } from './stubs.js';
import { isTypeScript, lineOf, parse, syntaxErrors } from './syntax.js';

export interface JoinTask {
  files: SourceFile[];
  /** Where two of these declare a name, the earlier is taken. */
  others: { question: string; files: SourceFile[] }[];
  /** The names that this question asks for. They are never taken from another answer. */
  own: string[];
  /** The names that the question's tests call besides. */
  called: string[];
}

/** A statement that was put at the top of a file. The list of them is in the order in which they stand there. */
export interface BorrowedCode {
  file: string;
  lines: number;
  names: string[];
  /** The question whose answer it came from, and its line there. */
  question: string;
  firstLine: number;
}

interface Lender {
  question: string;
  path: string;
  units: CodeUnit[];
}

interface Borrowed {
  lender: Lender;
  statement: ts.Statement;
  names: string[];
}

const isSource = ({ path }: SourceFile): boolean => isCodeFile(path) && !isTestFile(path);
const namesUsedIn = (node: ts.Node): string[] => freeIdentifiers(node).map(({ text }) => text);

/** A broken statement could swallow the code that follows it, so it is not lent. */
function lenderOf(question: string, file: SourceFile): Lender {
  const tree = parse(file);
  const errors = syntaxErrors(tree).map(({ start = 0 }) => start);
  const isSound = (unit: CodeUnit): boolean => {
    const statement = statementOf(unit);
    return !errors.some((at) => statement.getStart() <= at && at <= statement.end);
  };
  return { question, path: file.path, units: outline(tree).filter(isSound) };
}

/** The statements that the names need, each after those that it needs itself. `declared` gains their names. */
function borrow(names: string[], lenders: Lender[], declared: Set<string>, found: Borrowed[] = []): Borrowed[] {
  for (const name of names) {
    if (declared.has(name)) continue;
    const defines = (unit: CodeUnit): boolean => unit.declares.includes(name) && !isStub(unit, []);
    const lender = lenders.find(({ units }) => units.some(defines));
    if (!lender) continue;
    // A statement such as `table[0] = 1` or `Shape.prototype.area = …` is part of its variable's definition.
    const parts = lender.units.filter((unit) => defines(unit) || unit.completes?.variable === name);
    for (const [statement, units] of groupBy(parts, statementOf)) {
      const all = lender.units.filter((unit) => statementOf(unit) === statement).flatMap(({ declares }) => declares);
      // `const a = 1, b = 2` cannot be taken for `b` if `a` is declared already.
      const clashes = all.some((other) => other !== name && declared.has(other));
      if (clashes && !units[0].imported) continue;
      for (const one of [name, ...(clashes ? [] : all)]) declared.add(one);
      // What a statement uses means what it meant in its own answer, if that declares it.
      borrow(namesUsedIn(statement), [lender, ...lenders], declared, found);
      if (!clashes) found.push({ lender, statement, names: all });
    }
  }
  return found;
}

function joinFile(file: SourceFile, task: JoinTask, lenders: Lender[]): { file: SourceFile; borrowed: BorrowedCode[] } {
  const tree = parse(file);
  const written = outline(tree).filter((unit) => !isStub(unit, []));
  const declared = new Set([...task.own, ...written.flatMap(({ declares }) => declares)]);
  const wanted = [...tree.statements.flatMap(namesUsedIn), ...task.called];
  const usable = lenders.filter(({ path }) => isTypeScript(file.path) || !isTypeScript(path));
  const pieces = borrow(wanted, usable, declared).map(({ lender: { question }, statement, names }) => {
    // Without a semicolon, the statement could run on into a line that starts with a bracket.
    const text = `${statement
      .getText()
      .replace(/^export\s+default\s+/, '')
      .replace(/;?$/, ';')} // From the answer to ${question}.\n`;
    const lines = text.split('\n').length - 1;
    return { text, code: { file: file.path, lines, names, question, firstLine: lineOf(statement) } };
  });
  return {
    file: { ...file, text: pieces.map(({ text }) => text).join('') + file.text },
    borrowed: pieces.map(({ code }) => code),
  };
}

export function joinAnswers(task: JoinTask): { files: SourceFile[]; borrowed: BorrowedCode[] } {
  const lenders = task.others.flatMap(({ question, files }) =>
    files.filter(isSource).map((file) => lenderOf(question, file)),
  );
  const sources = task.files.filter(isSource);
  const paths = new Set(sources.map(({ path }) => path));
  const joined = task.files.map((file) => {
    if (!sources.includes(file)) return { file, borrowed: [] };
    // In an answer of several files, a file borrows from the file of its own name.
    const own = sources.length === 1 ? lenders : lenders.filter(({ path }) => path === file.path || !paths.has(path));
    return joinFile(file, sources.length === 1 ? task : { ...task, called: [] }, own);
  });
  return { files: joined.map(({ file }) => file), borrowed: joined.flatMap(({ borrowed }) => borrowed) };
}
