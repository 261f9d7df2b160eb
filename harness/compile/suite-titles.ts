import { ts } from 'ts-morph';

/** The call that a statement makes of one of the test runner's functions, such as `describe` or `it.each([…])`. */
export function runnerCall(statement: ts.Node, names: RegExp): ts.CallExpression | undefined {
  if (!ts.isExpressionStatement(statement) || !ts.isCallExpression(statement.expression)) return undefined;
  const [name = ''] = /^\w+/.exec(statement.getText()) ?? [];
  return names.test(name) ? statement.expression : undefined;
}

/** The title of a `describe` statement, where it is written out. */
export function describedTitle(statement: ts.Node): string | undefined {
  const call = runnerCall(statement, /^(describe|suite)$/);
  if (!call || !/^\w+(\.(concurrent|sequential|only))*$/.test(call.expression.getText())) return undefined;
  const [title] = call.arguments;
  return title && ts.isStringLiteralLike(title) ? title.text : undefined;
}
