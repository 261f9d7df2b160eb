// Switches on the tests that a suite skips. Courses often ship all but the first test skipped, for students to go through.
import { ts } from 'ts-morph';
import { applyEdits, type Edit, replacing } from '../../compile/edit.js';
import { isTestDeclaration } from '../../compile/suite-syntax.js';
import { memberName, nodesIn, parse } from '../../compile/syntax.js';
import type { SourceFile } from '../../model/submission.js';

/** A test that is marked `only` skips all the others. */
const SKIPPING = /^(skip|only)$/;
const PREFIXED = /^[xf](describe|context|it|test|specify)$/;

/** Removes each `.skip` from a chain such as `it.skip.each(rows)`, and the `x` from an `xit` that starts it. */
function chainEdits(node: ts.Expression, imported: string[]): Edit[] {
  if (ts.isCallExpression(node)) return chainEdits(node.expression, imported);
  if (ts.isTaggedTemplateExpression(node)) return chainEdits(node.tag, imported);
  if (ts.isPropertyAccessExpression(node)) {
    const own = SKIPPING.test(node.name.text) ? [{ start: node.expression.end, end: node.end, text: '' }] : [];
    return [...chainEdits(node.expression, imported), ...own];
  }
  const name = node.getText();
  return PREFIXED.test(name) && !imported.includes(name) ? [replacing(node, name.slice(1))] : [];
}

function optionEdits({ arguments: args }: ts.CallExpression): Edit[] {
  return args
    .filter(ts.isObjectLiteralExpression)
    .flatMap(({ properties }) => properties.filter(ts.isPropertyAssignment))
    .filter(({ name }) => SKIPPING.test(memberName(name) ?? ''))
    .filter(({ initializer }) => initializer.kind === ts.SyntaxKind.TrueKeyword || ts.isStringLiteralLike(initializer))
    .map(({ initializer }) => replacing(initializer, 'false'));
}

/** A test that has no body, or that is skipped on a condition, stays as it is. No line moves. */
export function unskip(file: SourceFile): SourceFile {
  const nodes = nodesIn(parse(file));
  const imports = nodes.filter(ts.isImportSpecifier).filter((one) => !one.propertyName && PREFIXED.test(one.name.text));
  const imported = imports.map(({ name }) => name.text);
  const edits = [
    ...imports.map(({ name }) => replacing(name, `${name.text.slice(1)} as ${name.text}`)),
    ...nodes
      .filter(isTestDeclaration)
      .flatMap((call) => [...chainEdits(call.expression, imported), ...optionEdits(call)]),
  ];
  return { ...file, text: applyEdits(file.text, edits) };
}
