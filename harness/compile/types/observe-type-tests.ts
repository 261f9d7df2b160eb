// Compiles the tests of type questions with one body of code, a student's or the reference's, and says what came of each.
import { ts } from 'ts-morph';
import type { Wanted } from '../../model/needs.js';
import type { SourceFile } from '../../model/submission.js';
import { type Codebase, readCodebase, type SourceTask } from '../codebase.js';
import { createResolver } from '../resolver.js';
import { isAccess, lineAt, lineOf, nodesIn } from '../syntax.js';
import { type Additions, errorMessage, errorsOf, programFor, projectPath, unlessCheckerStalls } from '../type-check.js';
import { analyseType, type TypeAnalysis } from './analyse-type.js';
import { AnswerExports, CHECKS_FOLDER } from './answer-exports.js';
import { printType } from './print-type.js';
import { type DigestSettings, digestSettingsFor, isUnresolved, typeDigest } from './type-digest.js';
import { statementsOf, type TypeTestSource } from './type-test-source.js';
import { holdsError, vaguenessOf } from './vague-types.js';
import type { Vagueness } from '../../model/vagueness.js';

export interface TestError {
  /** Which top-level statement of the test holds it, counted from 0. It is -1 for a given declaration. */
  statement: number;
  line: number;
  code: number;
  message: string;
}

/** A named type or an expression in a `code` test. */
export interface TypeUse {
  line: number;
  vagueness?: Vagueness;
  /** An error stands in it, so its type means little. */
  isInError?: true;
  /** The node's code. Only a vague one has it. */
  text?: string;
}

export type TypeObservation =
  | {
      kind: 'type';
      errors: TestError[];
      printed: string;
      digest: string;
      settings: DigestSettings;
      isUnresolved: boolean;
      merged: string;
    }
  | { kind: 'code'; errors: TestError[]; uses: TypeUse[] }
  | { kind: 'stalled' | 'skipped' };

export interface TypeQuestionTask {
  subject: Wanted;
  /** The reference's tests have no `settings`, since those follow from its types. */
  tests: (TypeTestSource & { settings?: DigestSettings })[];
  /** Whether to look for type errors in the subject and in all that it uses. */
  checksErrors: boolean;
}

export interface ObservedQuestion {
  analysis: TypeAnalysis;
  observations: TypeObservation[];
}

interface TypeTestsTask extends SourceTask {
  starter: SourceFile[];
  questions: TypeQuestionTask[];
  /** The CPU time that one test may take. */
  limitMs: number;
}

/** After this many tests of a question have stalled, its other tests are skipped. */
const MOST_STALLS = 2;

const testPath = (question: number, test: number): string => `${CHECKS_FOLDER}${question}-${test}.ts`;

/** Each test is a module of its own. It imports the student's names from a second one, which holds nothing else. */
function additionsFor(codebase: Codebase, questions: TypeQuestionTask[]): Additions {
  const answer = new AnswerExports(codebase);
  const files = questions.flatMap(({ tests }, question) => {
    const names = new Map(tests.flatMap((test) => test.names).map((wanted) => [wanted.name, wanted]));
    const exports = [...names].map(([name, wanted]) => answer.statementFor(wanted, name));
    const modules = tests.map((test, index) => {
      const imports = [
        `import { ${test.names.map(({ name }) => name).join(', ')} } from './${question}.answer';`,
        ...test.support.map(([name, path]) => `import { ${name} } from ${JSON.stringify(`./${path}`)};`),
      ];
      return { path: testPath(question, index), text: [test.given, statementsOf(test), ';', ...imports].join('\n') };
    });
    return [{ path: `${CHECKS_FOLDER}${question}.answer.ts`, text: exports.join('\n') }, ...modules];
  });
  const { settings } = codebase;
  const resolveSupport = createResolver(
    settings.support.map(({ path }) => path),
    settings,
  );
  const resolve: Additions['resolve'] = (from, specifier) => {
    if (!from.startsWith(CHECKS_FOLDER)) return undefined;
    if (/^\.\/\d+\.answer$/.test(specifier)) return `${CHECKS_FOLDER}${specifier.slice(2)}.ts`;
    return answer.resolve(from, specifier) ?? resolveSupport('test.ts', specifier);
  };
  return { files: [...answer.files(), ...files], resolve };
}

/** The nodes whose types a `code` test relies on. */
function isUse(node: ts.Node): boolean {
  return (
    ts.isTypeReferenceNode(node) || ts.isIndexedAccessTypeNode(node) || ts.isCallExpression(node) || isAccess(node)
  );
}

function observe(program: ts.Program, path: string, test: TypeQuestionTask['tests'][number]): TypeObservation {
  const checker = program.getTypeChecker();
  const tree = program.getSourceFile(projectPath(path))!;
  const start = test.given.length + 1;
  const end = start + statementsOf(test).length;
  const statements = tree.statements.filter((statement) => statement.getStart() >= start && statement.getStart() < end);
  const lineInTest = (line: number): number => line - lineAt(tree, start) + 1;
  // A test need not use what it declares, whatever `noUnusedLocals` says.
  const found = errorsOf(program, tree).filter((error) => (error.start ?? 0) <= end && !error.reportsUnnecessary);
  const errors = found.map((error): TestError => {
    const at = error.start ?? 0;
    const statement =
      at < start
        ? -1
        : Math.max(
            0,
            statements.findIndex((one) => at <= one.end - 1),
          );
    return { statement, line: lineInTest(lineAt(tree, at)), code: error.code, message: errorMessage(error) };
  });

  if (test.kind === 'type') {
    const type = checker.getTypeFromTypeNode((statements[0] as ts.TypeAliasDeclaration).type);
    const settings = test.settings ?? digestSettingsFor(checker, type);
    return {
      kind: 'type',
      errors,
      printed: printType(checker, type),
      digest: typeDigest(checker, type, settings),
      merged: typeDigest(checker, type, { ...settings, mergesIntersections: true }),
      settings,
      isUnresolved: isUnresolved(type),
    };
  }
  const uses = statements.flatMap((statement) =>
    nodesIn(statement)
      .filter(isUse)
      .map((node): TypeUse => {
        const vagueness = vaguenessOf(checker, checker.getTypeAtLocation(node));
        // `@ts-expect-error` hides the errors of its statement.
        const isInError =
          holdsError(ts.isTypeNode(node) ? node : statement, found) || statement.getFullText().includes('@ts-');
        return {
          line: lineInTest(lineOf(node)),
          vagueness,
          isInError: isInError || undefined,
          text: vagueness && node.getText(),
        };
      }),
  );
  return { kind: 'code', errors, uses };
}

export function observeTypeTests({ files, settings, starter, questions, limitMs }: TypeTestsTask): ObservedQuestion[] {
  const codebase = readCodebase(files, settings, { starter });
  const additions = additionsFor(codebase, questions);
  /** Building the program is no work of any one test, so it is done before the limit starts. */
  function limited<Result>(work: (program: ts.Program) => Result): Result | undefined {
    programFor(codebase, additions).getTypeChecker();
    return unlessCheckerStalls(limitMs, () => work(programFor(codebase, additions)));
  }
  return questions.map((question, at) => {
    const analysis = analyseType(codebase, additions, question, limited);
    let stalls = analysis.obstacle ? MOST_STALLS : 0;
    const observations = question.tests.map((test, index): TypeObservation => {
      if (stalls >= MOST_STALLS) return { kind: 'skipped' };
      const observation = limited((program) => observe(program, testPath(at, index), test));
      if (!observation) stalls++;
      return observation ?? { kind: 'stalled' };
    });
    return { analysis, observations };
  });
}
