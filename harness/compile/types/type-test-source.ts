// Gives each test of a type question the declarations that it uses, so that it can be compiled, and put into a kit, alone.
import { ts } from 'ts-morph';
import type { Wanted } from '../../model/needs.js';
import { type Codebase, readCodebase, type SourceTask } from '../codebase.js';
import { freeIdentifiers } from '../free-names.js';
import { byPreference } from '../locate.js';
import { type CodeUnit, isAction, outline, statementOf } from '../outline.js';
import { isFunctionOrClass, nodesIn, parse, syntaxErrors, textOf } from '../syntax.js';
import { isTypeDeclaration } from './find-type.js';

export interface TypeTestSource {
  /** `type` is a type, such as `Last<[1, 2]>`. `code` is statements. */
  kind: 'type' | 'code';
  text: string;
  /** The instructor's declarations that the test uses, from the question's `setup` and from the reference. */
  given: string;
  /** The names of support files that it uses, each with its file. */
  support: [name: string, path: string][];
  /** The names for which it gets the student's versions. */
  names: Wanted[];
}

interface SourcesTask extends SourceTask {
  tests: Pick<TypeTestSource, 'kind' | 'text'>[];
  setup: string;
  subject: Wanted;
  /** The other names that questions ask students to write. */
  asked: Wanted[];
}

export interface TypeTestSources {
  sources: (TypeTestSource | { syntaxError: string })[];
  setupError?: string;
  /** The most type arguments that a test gives to the subject. */
  typeArguments: number;
}

/** The statements of a test. */
export function statementsOf({ kind, text }: Pick<TypeTestSource, 'kind' | 'text'>): string {
  return kind === 'type' ? `type $Result = ${text}\n;` : text;
}

const parseText = (text: string): ts.SourceFile => parse({ path: 'test.ts', text });

function firstSyntaxError(tree: ts.SourceFile): string | undefined {
  return syntaxErrors(tree).map(textOf)[0];
}

/** A copy of a function would give the solution away, and a copy of a class, an enum or a symbol would be another type. */
function canBeCopied({ node, value }: CodeUnit): boolean {
  if (isTypeDeclaration(node)) return true;
  return (
    ts.isVariableDeclaration(node) &&
    !nodesIn(node).some(isFunctionOrClass) &&
    !/\bSymbol\(|\bunique\b/.test((value ?? node).getText())
  );
}

function withDeclarations(
  test: Pick<TypeTestSource, 'kind' | 'text'>,
  tree: ts.SourceFile,
  { setup, reference, support, asked }: { setup: CodeUnit[]; reference: Codebase; support: Codebase; asked: Wanted[] },
): TypeTestSource {
  const source: TypeTestSource = { ...test, given: '', support: [], names: [] };
  const own = outline(tree).flatMap(({ declares }) => declares);
  const wanted = new Set<string>();
  const given = new Set<ts.Statement>();
  const use = (node: ts.Node): void => freeIdentifiers(node).forEach(({ text }) => wanted.add(text));
  const give = (statement: ts.Statement): void => {
    given.add(statement);
    use(statement);
  };
  use(tree);
  setup.filter(isAction).map(statementOf).forEach(give);
  for (const name of wanted) {
    if (own.includes(name)) continue;
    const declaresIt = ({ declares }: CodeUnit): boolean => declares.includes(name);
    const isAsked = asked.find((one) => one.name === name);
    const exporter = support.files.find(({ units }) => units.some(({ exports }) => exports.includes(name)));
    const home = byPreference(reference, asked[0]?.home).find(({ units }) =>
      units.some((unit) => declaresIt(unit) && !unit.imported),
    );
    const units = home?.units.filter(declaresIt) ?? [];
    if (setup.some(declaresIt)) setup.filter(declaresIt).map(statementOf).forEach(give);
    else if (isAsked) source.names.push(isAsked);
    else if (exporter) source.support.push([name, exporter.path]);
    else if (units.every(canBeCopied)) units.map(statementOf).forEach(give);
    else source.names.push({ name, aliases: [], home: home?.path });
  }
  const isOfSetup = (statement: ts.Statement): number => Number(statement.parent === setup[0]?.node.getSourceFile());
  const ordered = [...given].sort((a, b) => isOfSetup(a) - isOfSetup(b) || a.pos - b.pos);
  const printer = ts.createPrinter({ removeComments: true });
  const print = (statement: ts.Statement): string =>
    printer.printNode(ts.EmitHint.Unspecified, statement, statement.getSourceFile()).replace(/^export (default )?/, '');
  return { ...source, given: ordered.map(print).join('\n') };
}

export function readTypeTests({ files, settings, tests, setup, subject, asked }: SourcesTask): TypeTestSources {
  const setupTree = parseText(setup);
  const context = {
    setup: outline(setupTree),
    reference: readCodebase(files, settings),
    support: readCodebase(settings.support, settings, { owner: 'support' }),
    asked: [subject, ...asked],
  };
  const trees = tests.map((test) => parseText(statementsOf(test)));
  const uses = [setupTree, ...trees].flatMap((tree) => nodesIn(tree)).filter(ts.isTypeReferenceNode);
  const counts = uses.map(({ typeName, typeArguments = [] }) =>
    typeName.getText() === subject.name ? typeArguments.length : 0,
  );
  return {
    sources: trees.map((tree, index) => {
      const syntaxError = firstSyntaxError(tree);
      return syntaxError === undefined ? withDeclarations(tests[index]!, tree, context) : { syntaxError };
    }),
    setupError: firstSyntaxError(setupTree),
    typeArguments: counts.reduce((most, count) => Math.max(most, count), 0),
  };
}
