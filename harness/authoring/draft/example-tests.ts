// Turns the steps of an `@example` into fixed tests.
import { ts } from 'ts-morph';
import { declaredNames, freeIdentifiers } from '../../compile/free-names.js';
import { unwrap } from '../../compile/syntax.js';
import type { Json } from '../../model/value.js';
import type { JsonObject } from '../spec-text.js';
import type { DraftTest } from './draft.js';
import { type ExampleStep, stepsOf } from './example-code.js';
import { statedValue, toJson } from './literal-json.js';

const mentions = (node: ts.Node, names: string[]): boolean =>
  freeIdentifiers(node).some(({ text }) => names.includes(text));

/** Undefined if an argument needs one of the example's variables. */
function argumentsOf(
  { arguments: given }: ts.CallExpression | ts.NewExpression,
  variables: string[],
): Json[] | undefined {
  const list = [...(given ?? [])];
  return list.some((one) => ts.isSpreadElement(one) || mentions(one, variables)) ? undefined : list.map(toJson);
}

function actionOf({ shown }: ExampleStep, instance: string): Json | undefined {
  const member = shown && ts.isCallExpression(shown) ? shown.expression : shown;
  if (!shown || !member || !ts.isPropertyAccessExpression(member) || member.expression.getText() !== instance)
    return undefined;
  if (!ts.isCallExpression(shown)) return { get: member.name.text };
  const args = argumentsOf(shown, [instance]);
  return args && [member.name.text, ...args];
}

/** `const a = new Subject(…)`, and then only calls on `a`. */
function asClassTest([first, ...later]: ExampleStep[], subject: string): JsonObject | undefined {
  const [made, other] =
    first && ts.isVariableStatement(first.statement) ? first.statement.declarationList.declarations : [];
  const creation = made?.initializer && unwrap(made.initializer);
  if (!made || other || !creation || !ts.isNewExpression(creation) || creation.expression.getText() !== subject)
    return undefined;
  const args = argumentsOf(creation, []);
  const calls = later.map((step) => actionOf(step, made.name.getText()));
  return args && calls.every((call) => call !== undefined) ? { new: args, calls } : undefined;
}

function asCall(shown: ts.Expression, subject: string, variables: string[]): JsonObject | undefined {
  const args =
    ts.isCallExpression(shown) && shown.expression.getText() === subject ? argumentsOf(shown, variables) : undefined;
  return args && { args };
}

function asCode(steps: ExampleStep[]): JsonObject {
  const lines = steps.map(({ statement, shown }) => {
    const waits = shown && ts.isAwaitExpression(shown.parent) ? 'await ' : '';
    return shown ? `${waits}${shown.getText()};` : statement.getText();
  });
  return { code: lines.join('\n') };
}

/** `const total = sum([1, 2]); // 3` shows the call. */
function shownBy({ statement, shown }: ExampleStep, later: ExampleStep[]): ts.Expression | undefined {
  if (!ts.isVariableStatement(statement) || later.some((step) => mentions(step.statement, declaredNames(statement))))
    return shown;
  const value = statement.declarationList.declarations[0]?.initializer;
  return value && ts.isAwaitExpression(value) ? value.expression : value;
}

/** A test for each step that stands alone or states a result, and for the last. */
export function testsIn(example: string, subject: string): DraftTest[] {
  const steps = stepsOf(example).map((step, index, all) => ({ ...step, shown: shownBy(step, all.slice(index + 1)) }));
  const variables = steps.flatMap(({ statement }) => declaredNames(statement));
  return steps.flatMap((step, index): DraftTest[] => {
    const { shown, result } = step;
    if (!shown) return [];
    const isAlone = !mentions(shown, variables);
    const isSetUp = ({ statement }: ExampleStep): boolean =>
      declaredNames(statement).length > 0 || mentions(statement, variables);
    const needed = isAlone ? [step] : [...steps.slice(0, index).filter(isSetUp), step];
    const isTelling = isAlone || result !== undefined || index === steps.length - 1;
    if (!isTelling || !needed.some(({ statement }) => mentions(statement, [subject]))) return [];
    const input = asCall(shown, subject, variables) ?? asClassTest(needed, subject) ?? asCode(needed);
    return [{ test: { example: true, ...input }, returns: result === undefined ? undefined : statedValue(result) }];
  });
}
