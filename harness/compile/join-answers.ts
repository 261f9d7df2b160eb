// On the site, each question has an answer of its own. This gives an answer the declarations that it uses from the others.
import { ts } from 'ts-morph';
import { isCodeFile, isTestFile, type SourceFile } from '../model/submission.js';
import { applyEdits, type Edit, replacing } from './edit.js';
import { freeIdentifiers } from './free-names.js';
import { type CodeUnit, outline, statementOf, unitsOf } from './outline.js';
import { isStub } from './stubs.js';
import { isTypeScript, lineOf, nodesIn, parse, syntaxErrors } from './syntax.js';

export interface JoinTask {
  files: SourceFile[];
  /** The names that this question asks for. They are never taken from another answer. */
  asked: string[];
  /** The names that the question's tests call besides. */
  called: string[];
  /** A name comes from the answer that was asked for it, or else from the first that declares it. */
  others: { question: string; asked: string[]; files: SourceFile[] }[];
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

/** One file of another answer. */
interface Lender {
  question: string;
  asked: string[];
  path: string;
  units: CodeUnit[];
}

const isSource = ({ path }: SourceFile): boolean => isCodeFile(path) && !isTestFile(path);
const namesOf = (statement: ts.Statement): string[] => unitsOf(statement).flatMap(({ declares }) => declares);
const isWritten = (unit: CodeUnit): boolean => !isStub(unit, []);

/** A broken statement could swallow the code that follows it, so it is left out. */
function soundUnits(tree: ts.SourceFile): CodeUnit[] {
  const errors = syntaxErrors(tree).map(({ start = 0 }) => start);
  return outline(tree).filter((unit) => {
    const statement = statementOf(unit);
    return !errors.some((at) => statement.getStart() <= at && at <= statement.end);
  });
}

/** The identifiers by which a top-level statement declares its names. */
function declaringIdentifiers(node: ts.Node): ts.Identifier[] {
  if (ts.isIdentifier(node)) return [node];
  if (ts.isVariableStatement(node)) return node.declarationList.declarations.flatMap(declaringIdentifiers);
  if (ts.isObjectBindingPattern(node) || ts.isArrayBindingPattern(node))
    return [...node.elements].flatMap(declaringIdentifiers);
  if (ts.isImportDeclaration(node))
    return nodesIn(node).filter(
      (inner): inner is ts.Identifier => (inner.parent as ts.NamedDeclaration).name === inner,
    );
  const { name } = node as ts.NamedDeclaration;
  return name ? declaringIdentifiers(name) : [];
}

/** Where the identifier also names a member or an import, that name stays. */
function renaming(identifier: ts.Identifier, name: string): Edit {
  const { parent, text } = identifier;
  if (ts.isImportSpecifier(parent) && !parent.propertyName) return replacing(identifier, `${text} as ${name}`);
  const isShorthand =
    ts.isShorthandPropertyAssignment(parent) ||
    (ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent) && !parent.propertyName);
  return replacing(identifier, isShorthand && parent.name === identifier ? `${text}: ${name}` : name);
}

/** The statement without `export`, and with the new names. */
function rewritten(statement: ts.Statement, newName: (name: string) => string): string {
  const modifiers = (ts.canHaveModifiers(statement) && ts.getModifiers(statement)) || [];
  const exporting = modifiers.filter(({ kind }) =>
    [ts.SyntaxKind.ExportKeyword, ts.SyntaxKind.DefaultKeyword].includes(kind),
  );
  const identifiers = new Set([...declaringIdentifiers(statement), ...freeIdentifiers(statement)]);
  const edits = [
    ...exporting.map((modifier) => replacing(modifier, '')),
    ...[...identifiers].filter(({ text }) => newName(text) !== text).map((one) => renaming(one, newName(one.text))),
  ];
  const start = statement.getStart();
  const inStatement = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end! - start }));
  return applyEdits(statement.getText(), inStatement).replace(/^ +/, '');
}

const codeOf = (statement: ts.Statement): string => rewritten(statement, (name) => name).replace(/\s+/g, ' ');

/** Collects what one file borrows. Each statement comes after those that it uses. */
class Borrowing {
  readonly pieces: (Omit<BorrowedCode, 'file' | 'lines'> & { text: string })[] = [];
  /** The code of each statement that the joined file has, by the names that it declares there. */
  private readonly declared = new Map<string, string[]>();
  /** For each lender, the name that each of its declarations has in the joined file. */
  private readonly newNames = new Map<Lender, Map<string, string>>();
  private readonly copied = new Set<ts.Statement>();

  /** `own` is what the answer declares itself. */
  constructor(
    private readonly own: CodeUnit[],
    private readonly asked: string[],
    private readonly lenders: Lender[],
  ) {
    for (const unit of own.filter(isWritten))
      for (const name of unit.declares)
        this.declared.set(name, [...(this.declared.get(name) ?? []), codeOf(statementOf(unit))]);
  }

  /** Makes sure that a name is declared, if any answer declares it. An empty class or function is taken last. */
  provide(name: string): void {
    if (this.declared.has(name) || this.asked.includes(name)) return;
    const declaresIt = (unit: CodeUnit): boolean => unit.declares.includes(name);
    const writers = this.lenders.filter(({ units }) => units.filter(declaresIt).some(isWritten));
    const anyLender = this.own.some(declaresIt) ? undefined : this.lenders.find(({ units }) => units.some(declaresIt));
    const lender = writers.find(({ asked }) => asked.includes(name)) ?? writers[0] ?? anyLender;
    if (lender) this.copy(name, lender);
  }

  /** Copies the statements that define a name. A statement such as `table[0] = 1` is one of them. */
  private copy(name: string, lender: Lender): void {
    const names = this.newNames.get(lender) ?? new Map<string, string>();
    this.newNames.set(lender, names);
    const defining = lender.units.filter(
      ({ declares, completes }) => declares.includes(name) || completes?.variable === name,
    );
    const statements = [...new Set(defining.map(statementOf))].filter((statement) => !this.copied.has(statement));
    const declaring = statements.filter((statement) => namesOf(statement).includes(name));
    // A student may paste one helper into several answers. It is then the same helper.
    if (declaring.every((statement) => this.declared.get(name)?.includes(codeOf(statement)))) return;
    for (const statement of statements) {
      this.copied.add(statement);
      for (const one of namesOf(statement).filter((each) => !names.has(each))) {
        names.set(one, this.freeName(one));
        this.declared.set(names.get(one)!, declaring.map(codeOf));
      }
    }
    for (const statement of statements) {
      for (const { text } of freeIdentifiers(statement)) this.provideFor(lender, text);
      const text = rewritten(statement, (old) => names.get(old) ?? old);
      this.pieces.push({ text, names: namesOf(statement), question: lender.question, firstLine: lineOf(statement) });
    }
  }

  /** Borrowed code keeps its own helpers, even where this answer has others of the same names. */
  private provideFor(lender: Lender, name: string): void {
    const isLendersOwn = lender.units.some((unit) => unit.declares.includes(name) && isWritten(unit));
    if (isLendersOwn && !this.asked.includes(name)) this.copy(name, lender);
    else this.provide(name);
  }

  private freeName(name: string): string {
    let free = name;
    while (this.declared.has(free) || this.asked.includes(free)) free += '_';
    return free;
  }
}

export function joinAnswers(task: JoinTask): { files: SourceFile[]; borrowed: BorrowedCode[] } {
  const lenders = task.others.flatMap(({ question, asked, files }) =>
    files
      .filter(isSource)
      .map((file): Lender => ({ question, asked, path: file.path, units: soundUnits(parse(file)) })),
  );
  const trees = new Map(task.files.filter(isSource).map((file) => [file, parse(file)]));
  const own = [...trees.values()].flatMap(outline);
  const borrowed: BorrowedCode[] = [];
  const files = task.files.map((file) => {
    const tree = trees.get(file);
    if (!tree) return file;
    const usable = lenders.filter(({ path }) => isTypeScript(file.path) || !isTypeScript(path));
    const borrowing = new Borrowing(own, task.asked, usable);
    for (const { text } of tree.statements.flatMap(freeIdentifiers)) borrowing.provide(text);
    if (trees.size === 1) for (const name of task.called) borrowing.provide(name);
    const texts = borrowing.pieces.map(({ text, ...piece }) => {
      borrowed.push({ ...piece, file: file.path, lines: text.split('\n').length });
      // Without a semicolon, the statement could run on into a line that starts with a bracket.
      return `${text.replace(/;?$/, ';')} // From the answer to ${piece.question}.\n`;
    });
    return { ...file, text: texts.join('') + file.text };
  });
  return { files, borrowed };
}
