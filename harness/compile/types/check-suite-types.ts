// Compiles a suite's source with one body of code, and finds the type assertions that fail.
import { ts } from 'ts-morph';
import { cutText } from '../../model/show.js';
import { isCodeFile, type SourceFile } from '../../model/submission.js';
import type { CheckedSuite, TypeFailure } from '../../model/checked-suite.js';
import type { SeenType, SuiteTypes } from '../../model/suite.js';
import { describeVagueness, isVaguerThan } from '../../model/vagueness.js';
import { type Codebase, readCodebase, type SourceTask, uncompiledCodebase } from '../codebase.js';
import { declarationResolver } from '../declaration-files.js';
import { freeIdentifiers } from '../free-names.js';
import { outline } from '../outline.js';
import { createResolver } from '../resolver.js';
import { isTypeScript, lineAt, lineOf, nodesIn, parse } from '../syntax.js';
import { type Additions, errorMessage, errorsOf, programFor, projectPath, unlessCheckerStalls } from '../type-check.js';
import { SuiteTests } from './affected-tests.js';
import { AnswerExports, CHECKS_FOLDER } from './answer-exports.js';
import { printType } from './print-type.js';
import { withRunnerTypes } from './runner-types.js';
import {
  ASSERTION_FUNCTIONS,
  assertionCalls,
  chainFrom,
  isUnderDirective,
  type Subject,
  subjectsIn,
} from './type-assertions.js';
import { typeArgumentsOf } from './type-digest.js';
import { vaguenessOf } from './vague-types.js';

/** The CPU time that the compiler may spend on one suite. */
const SUITE_CPU_MS = 10_000;
const LONGEST_CODE = 200;
const LINES_AROUND = 2;

export const UNUSED_DIRECTIVE = 2578;
/** Errors for names that are not declared and for parameters without a type. They come from the runner's missing types. */
const OF_THE_RUNNER = new Set([2304, 2307, 2347, 2503, 2552, 2582, 2591, 2593, 2683, 7006, 7019, 7031]);

export interface SuiteError {
  node: ts.Node;
  /** The assertion that holds the error, if one does. */
  assertion?: ts.Node;
  line: number;
  code: number;
  message: string;
  /** Right types can make the compiler place an error differently, so errors are compared by their statements. */
  key: string;
}

/** What the compiler made of a suite. */
export interface SuiteObservation {
  tests: SuiteTests;
  errors: SuiteError[];
  subjects: (Subject & SeenType)[];
}

export const isChecked = ({ fileName, text }: ts.SourceFile): boolean =>
  isTypeScript(fileName) && !/^\s*\/\/\s*@ts-nocheck/m.test(text);

const fileOf = (node: ts.Node): string => node.getSourceFile().fileName.slice(projectPath(CHECKS_FOLDER).length);

/** A suite may use the functions as globals. They are imported here, so that no global of a student's stands in for them. */
function withAssertionImports(file: SourceFile): string {
  const tree = parse(file);
  const declared = outline(tree).flatMap(({ declares }) => declares);
  const used = new Set(freeIdentifiers(tree).map(({ text }) => text));
  const names = ASSERTION_FUNCTIONS.filter((name) => used.has(name) && !declared.includes(name));
  return names.length > 0 ? `${file.text}\n;import { ${names.join(', ')} } from 'vitest';` : file.text;
}

function additionsFor(codebase: Codebase, { files, facades }: Pick<SuiteTypes, 'files' | 'facades'>): Additions {
  const { settings } = codebase;
  const answer = new AnswerExports(codebase);
  // A facade is TypeScript, whatever the file that it stands for is.
  const modules = new Map([
    ...files.map((file) => [file.path, { path: CHECKS_FOLDER + file.path, text: withAssertionImports(file) }] as const),
    ...(facades ?? []).map(({ file, exports }) => {
      const statements = exports.map(([name, wanted]) => answer.statementFor(wanted, name || 'default'));
      return [file, { path: `${CHECKS_FOLDER}${file}.facade.ts`, text: statements.join('\n') }] as const;
    }),
  ]);
  const solution = facades ? [] : codebase.data;
  const find = createResolver(
    [...modules.keys(), ...[...settings.support, ...solution].map(({ path }) => path)],
    settings,
  );
  const findDeclarations = declarationResolver(files, settings);
  const resolve: Additions['resolve'] = (from, specifier) => {
    if (!from.startsWith(CHECKS_FOLDER)) return undefined;
    const importer = from.slice(CHECKS_FOLDER.length);
    const path = find(importer, specifier) ?? findDeclarations(importer, specifier);
    return answer.resolve(from, specifier) ?? modules.get(path ?? '')?.path ?? path;
  };
  return { files: [...answer.files(), ...modules.values()], resolve };
}

function errorsIn(program: ts.Program, tree: ts.SourceFile, isStrict: boolean): SuiteError[] {
  const assertions = assertionCalls(tree).map(({ call }) => chainFrom(call));
  return errorsOf(program, tree).flatMap((error): SuiteError[] => {
    const { code, start = 0 } = error;
    const holdsIt = (node: ts.Node): boolean => node.pos <= start && start < node.end;
    const assertion =
      code === UNUSED_DIRECTIVE ? undefined : assertions.find((one) => holdsIt(one) && one.getStart() <= start);
    const around = nodesIn(tree, holdsIt).filter(holdsIt);
    // A comment belongs to the outermost node that starts after it.
    const node = around.find((one) => !ts.isSourceFile(one) && one.getStart() > start) ?? around.at(-1) ?? tree;
    const statement = ts.findAncestor(node, ts.isStatement) ?? node;
    const counts =
      assertion !== undefined || code === UNUSED_DIRECTIVE || (isStrict && !ts.isImportDeclaration(statement));
    if (!counts || error.reportsUnnecessary || OF_THE_RUNNER.has(code)) return [];
    const key = `${fileOf(node)}:${code === UNUSED_DIRECTIVE ? start : (assertion ?? statement).getStart()}`;
    return [
      {
        node,
        assertion,
        line: lineAt(tree, start),
        code,
        key,
        message: errorMessage(error).replaceAll(CHECKS_FOLDER, ''),
      },
    ];
  });
}

function seenType(checker: ts.TypeChecker, { node, isChain, mustFit }: Subject): SeenType {
  const whole = checker.getTypeAtLocation(node);
  const type = (isChain && typeArgumentsOf(checker, whole)[0]) || whole;
  // To write out any other type would show the reference's declaration of it.
  const isComputed = ts.isTypeReferenceNode(node) && node.typeArguments && !type.symbol?.valueDeclaration;
  return {
    printed: isComputed ? printType(checker, type) : checker.typeToString(type),
    vagueness: vaguenessOf(checker, type, mustFit),
  };
}

/** Gives undefined if the type checker stalls. */
export function observeSuite<Result>(
  { files, settings, starter = [] }: SourceTask & { starter?: SourceFile[] },
  suite: Pick<SuiteTypes, 'files' | 'facades' | 'isStrict'>,
  read: (observation: SuiteObservation) => Result,
): Result | undefined {
  const withRunner = withRunnerTypes(settings);
  const codebase = suite.facades ? readCodebase(files, withRunner, { starter }) : uncompiledCodebase(files, withRunner);
  const additions = additionsFor(codebase, suite);
  // Building the program is no work of the student's types, so it is done before the limit starts.
  programFor(codebase, additions).getTypeChecker();
  return unlessCheckerStalls(SUITE_CPU_MS, () => {
    const program = programFor(codebase, additions);
    const treeOf = ({ path }: SourceFile): ts.SourceFile => program.getSourceFile(projectPath(CHECKS_FOLDER + path))!;
    const all = suite.files.filter(({ path }) => isCodeFile(path)).map(treeOf);
    const trees = all.filter(isChecked);
    const errors = trees.flatMap((tree) => errorsIn(program, tree, suite.isStrict));
    const subjects = trees
      .flatMap((tree) => subjectsIn(tree, suite.isStrict))
      .map((subject) => ({ ...subject, ...seenType(program.getTypeChecker(), subject) }));
    return read({ tests: new SuiteTests(all), errors, subjects });
  });
}

const codeOf = (node: ts.Node): string => cutText(node.getText().replace(/\s*\n\s*/g, ' '), LONGEST_CODE);

/** A subject's code. In a chain that is the argument of `expectTypeOf`, with what follows it, such as `.returns`. */
export function nameOf({ node, isChain }: Subject): string {
  return isChain
    ? codeOf(node)
        .replace(/\.not$/, '')
        .replace(/^expectTypeOf(?:\((.*)\)|<(.*)>\(\))(?=$|\.\w+$)/, '$1$2')
    : codeOf(node);
}

/** The excerpt holds only the statement around the node, since its neighbours may belong to a hidden test. */
export function failureAt(
  node: ts.Node,
  { tests }: SuiteObservation,
  line = lineOf(node),
): Pick<TypeFailure, 'failingLine' | 'declarations'> {
  const isWhole = (one: ts.Node): boolean =>
    ts.isStatement(one) || (ts.isArrowFunction(one.parent) && one.parent.body === one);
  const statement = ts.findAncestor(node, (one) => ts.isSourceFile(one) || isWhole(one))!;
  const start = lineOf(statement);
  const firstLine = Math.max(start, line - LINES_AROUND);
  const lines = statement
    .getText()
    .split(/\r?\n/)
    .slice(firstLine - start, Math.max(start, line) + LINES_AROUND + 1 - start);
  const failingLine = {
    file: fileOf(node),
    line: Math.max(start, line),
    firstLine,
    lines: lines.map((text) => cutText(text, LONGEST_CODE)),
  };
  return { failingLine, declarations: tests.affectedBy(node) };
}

function describeError(error: SuiteError, seen: SuiteObservation, expected: SeenType[]): TypeFailure {
  const { node, assertion, line, code, message } = error;
  if (code === UNUSED_DIRECTIVE) {
    const words = 'This should be a type error, but your types allow it.';
    return {
      ...failureAt(node, seen, line + 1),
      message: words,
      expected: 'a type error',
      got: 'compiles',
    };
  }
  const failure = failureAt(assertion ?? node, seen, line);
  const isAround = (outer: ts.Node): boolean => ts.findAncestor(node, (one) => one === outer) !== undefined;
  const index = seen.subjects.findIndex(
    ({ check, printed }, at) => isAround(check) && printed !== expected[at]?.printed,
  );
  const subject = seen.subjects[index];
  // The messages of `expectTypeOf` are about its own types, so they are shown only if no type of the student's is.
  if (!subject || subject.vagueness === 'unresolved' || !(assertion || ts.isTypeNode(subject.node)))
    return { ...failure, message: `This should compile, but with your types it does not: ${message}` };
  return {
    ...failure,
    message: `\`${nameOf(subject)}\` is not of the expected type.`,
    expected: expected[index]?.printed,
    got: subject.printed,
  };
}

function failuresOf(seen: SuiteObservation, { subjects: expected, excused }: SuiteTypes): TypeFailure[] {
  const vague = seen.subjects.flatMap((subject, index) => {
    const { node, check, vagueness, printed } = subject;
    // The type of code that is meant to have an error means little, unless it does not exist at all.
    if (!isVaguerThan(vagueness, expected[index]?.vagueness) || (isUnderDirective(node) && vagueness !== 'unresolved'))
      return [];
    const message = describeVagueness(nameOf(subject), vagueness!);
    return {
      ...failureAt(check, seen),
      message,
      expected: expected[index]?.printed,
      got: vagueness === 'unresolved' ? 'no such type' : printed,
      vagueness,
    };
  });
  const errors = seen.errors
    .filter(({ key }) => !excused.includes(key))
    .map((error) => describeError(error, seen, expected));
  // A type that is missing is the cause of the errors around it.
  const isMissing = ({ vagueness }: (typeof vague)[number]): boolean => vagueness === 'unresolved';
  return [...vague.filter(isMissing), ...errors, ...vague.filter((one) => !isMissing(one))];
}

export function checkSuiteTypes(task: SourceTask & { starter: SourceFile[]; suite: SuiteTypes }): CheckedSuite {
  const checked = observeSuite(task, task.suite, (seen) => ({
    declarations: seen.tests.declarations,
    failures: failuresOf(seen, task.suite),
  }));
  return checked ?? { declarations: [], failures: [], isStalled: true };
}
