// Two compiler options change what code means. If a file runs under only one value of either, that value is used.
import { ts } from 'ts-morph';
import { outline } from './outline.js';
import { walk } from './syntax.js';

export type Dialect = Pick<ts.CompilerOptions, 'experimentalDecorators' | 'useDefineForClassFields'>;

/** Finds a field that reads a parameter property: `size = this.items.length; constructor(private items: Item[]) {}`. */
function readsParameterProperty(field: ts.PropertyDeclaration): boolean {
  const properties = field.parent.members
    .filter(ts.isConstructorDeclaration)
    .flatMap(({ parameters }) => parameters.filter((one) => ts.isParameterPropertyDeclaration(one, one.parent)))
    .map(({ name }) => `this.${name.getText()}`);
  let reads = false;
  walk(field, (node) => {
    reads ||= ts.isPropertyAccessExpression(node) && properties.includes(node.getText());
    return !ts.isFunctionLike(node);
  });
  return reads;
}

/** Whether the decorator is one of the file's functions, or is returned by one, and has three parameters. */
function takesThreeArguments({ expression }: ts.Decorator): boolean {
  const isFactory = ts.isCallExpression(expression);
  const name = (isFactory ? expression.expression : expression).getText();
  const declaration = outline(expression.getSourceFile()).find(({ declares }) => declares.includes(name))?.value;
  const functions: ts.SignatureDeclaration[] = [];
  if (declaration)
    walk(declaration, (node) => void (ts.isFunctionLike(node) && 'body' in node && functions.push(node)));
  return functions[isFactory ? 1 : 0]?.parameters.length === 3;
}

/** Only the older decorators go on parameters, or are handed a property's key and descriptor. */
function isOlderDecorator(decorator: ts.Decorator): boolean {
  const { text } = decorator.getSourceFile();
  if (ts.isParameter(decorator.parent)) return true;
  return !/DecoratorContext/.test(text) && (/descriptor|propertyKey/i.test(text) || takesThreeArguments(decorator));
}

/** An option that the assignment sets overrides what the file's code suggests. */
export function dialectOf(tree: ts.SourceFile, given: Dialect): Dialect {
  let { experimentalDecorators, useDefineForClassFields } = given;
  walk(tree, (node) => {
    if (ts.isDecorator(node) && isOlderDecorator(node)) experimentalDecorators ??= true;
    if (ts.isPropertyDeclaration(node) && readsParameterProperty(node)) useDefineForClassFields ??= false;
  });
  return { experimentalDecorators, useDefineForClassFields };
}
