// Turns one CodeRunner question into the fields, tests and files of ours.
import { ts } from 'ts-morph';
import { freeIdentifiers } from '../../../compile/free-names.js';
import { outline } from '../../../compile/outline.js';
import { isFunctionOrClass, parse } from '../../../compile/syntax.js';
import { decodeText } from '../../../files/decode-text.js';
import { codeSpan } from '../../../kinds/markdown.js';
import { usualDisplay } from '../../../kinds/test-list.js';
import { isCodeFile, type SourceFile } from '../../../model/submission.js';
import type { JsonObject } from '../../spec-text.js';
import { toJson } from '../example-tests.js';
import type { BankQuestion, BankTest } from './read-bank.js';

export interface Converted {
  fields: JsonObject;
  tests: JsonObject[];
  /** Tests that CodeRunner did not have: a random one, and the calls from which its inputs are inferred. */
  addedTests: JsonObject[];
  solution: SourceFile;
  support: SourceFile[];
  /** The top-level names of the solution, and those of them that the tests use. */
  declared: string[];
  used: string[];
}

const RANDOM_CASES = 50;

const treeOf = (text: string): ts.SourceFile => parse({ path: 'code.js', text });

export function fieldsOf({ prompt, marks, allOrNothing }: BankQuestion): JsonObject {
  return { prompt, marks, ...(!allOrNothing && { allOrNothing }) };
}

export function testOf({ code, stdin, expected, display, isExample, mark }: BankTest): JsonObject {
  return {
    ...(code !== '' && { code }),
    ...(stdin !== '' && { stdin }),
    prints: expected,
    ...(isExample && { example: true }),
    ...(display !== usualDisplay({ example: isExample }) && { display }),
    ...(mark !== 1 && { weight: mark }),
  };
}

/** The values that a statement prints, if it is a call of `console.log`. */
function printedBy(statement: ts.Statement): readonly ts.Expression[] | undefined {
  const call = ts.isExpressionStatement(statement) ? statement.expression : undefined;
  return call && ts.isCallExpression(call) && call.expression.getText() === 'console.log' ? call.arguments : undefined;
}

/** Seedmark also compares the value of a test's last expression, and CodeRunner only what is printed. */
function withoutValue(code: string): string {
  const last = treeOf(code).statements.at(-1);
  return last && ts.isExpressionStatement(last) && !printedBy(last) ? `${code}\n;undefined` : code;
}

/** The calls of the tests, if each statement only prints one call whose arguments use no variable. */
function plainCalls(tests: BankTest[], name: string): JsonObject[] {
  const statements = tests.flatMap(({ code }) => [...treeOf(code).statements]);
  const calls = statements.flatMap((statement) => {
    const [call, ...others] = printedBy(statement) ?? [];
    if (!call || others.length > 0 || !ts.isCallExpression(call) || call.expression.getText() !== name) return [];
    const isPlain = call.arguments.length > 0 && call.arguments.every((one) => freeIdentifiers(one).length === 0);
    return isPlain ? { args: call.arguments.map(toJson) } : [];
  });
  return calls.length === statements.length && tests.every(({ stdin }) => stdin === '') ? calls : [];
}

function textFilesOf({ files }: BankQuestion): SourceFile[] {
  return files.flatMap(({ name, bytes }) => {
    const decoded = decodeText(bytes);
    return decoded.kind === 'text' ? { path: name, text: decoded.text } : [];
  });
}

/** Says why a question cannot be marked here as CodeRunner marks it, and so what is left to do. */
export function whyNotConverted(question: BankQuestion): string | undefined {
  const { type, answer, template, grader, usesTwig, files, tests } = question;
  if (type !== 'nodejs')
    return `It is of the type ${type}. Write the reference in TypeScript, name its function, and translate each test's "code" and "prints".`;
  if (template !== '' || !['', 'EqualityGrader', 'NearEqualityGrader'].includes(grader))
    return 'It has a template or a grader of its own. Say what that checks with "compare", "setup" or "rules".';
  if (usesTwig) return 'Twig makes a variant of it for each student. Choose one, and let random tests vary the inputs.';
  if (answer.trim() === '') return 'It has no sample answer. Write the reference.';
  if (textFilesOf(question).length < files.length)
    return 'It has a support file that is not text, which only a real runner can read.';
  return tests.some((test) => !test.isForPrecheckOnly) ? undefined : 'It has no test. Write some.';
}

export function convert(id: string, question: BankQuestion): Converted {
  const solution = { path: `${id}.js`, text: `${question.answer.trimEnd()}\n` };
  const tests = question.tests.filter(({ isForPrecheckOnly }) => !isForPrecheckOnly);
  const units = outline(parse(solution));
  const declared = units.flatMap(({ declares }) => declares);
  const mentioned = tests.flatMap(({ code }) => freeIdentifiers(treeOf(code)).map(({ text }) => text));
  const used = [...new Set(mentioned.filter((name) => declared.includes(name)))];
  const valueOf = (name: string): ts.Node | undefined => units.find(({ declares }) => declares.includes(name))?.value;
  const name = used.find((one) => isFunctionOrClass(valueOf(one)));
  const subject = name === undefined ? 'program' : ts.isClassLike(valueOf(name)!) ? 'class' : 'function';
  // Students must be asked for every name that a test uses.
  const others = used.filter((one) => one !== name).map(codeSpan);
  const prompt =
    others.length > 0 ? `${question.prompt}\n\nThe tests also use your ${others.join(', ')}.` : question.prompt;
  const calls = subject === 'function' ? plainCalls(tests, name!) : [];
  const added = calls.length > 0 ? [...calls, { random: { count: RANDOM_CASES } }] : [];
  const compare = {
    ...(question.grader === 'NearEqualityGrader' && { prints: 'loose' }),
    ...(calls.length > 0 && { args: false }),
  };
  const given = textFilesOf(question);
  const data = given.filter(({ path }) => !isCodeFile(path)).map(({ path, text }) => [path, text] as const);
  return {
    fields: {
      [subject]: name ?? solution.path,
      ...fieldsOf({ ...question, prompt }),
      ...(Object.keys(compare).length > 0 && { compare }),
    },
    tests: tests.map((test) => ({
      ...testOf({ ...test, code: withoutValue(test.code) }),
      ...(data.length > 0 && { files: Object.fromEntries(data) }),
    })),
    // With a weight of 0, they change no partial mark.
    addedTests: added.map((test) => (question.allOrNothing ? test : { ...test, weight: 0 })),
    solution,
    support: given.filter(({ path }) => isCodeFile(path) || path.endsWith('.json')),
    declared,
    used,
  };
}
