// Two compiler options change what code means. A file shows which it was written for, where it only runs under one.
import { ts } from 'ts-morph';
import { walk } from './syntax.js';

export type Dialect = Pick<ts.CompilerOptions, 'experimentalDecorators' | 'useDefineForClassFields'>;

/** As in `size = this.items.length; constructor(private items: Item[]) {}`. */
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

/** Only the older decorators go on parameters, or are handed a property's key and descriptor. */
function isOlderDecorator({ parent }: ts.Decorator): boolean {
  const { text } = parent.getSourceFile();
  return ts.isParameter(parent) || (/descriptor|propertyKey/i.test(text) && !/DecoratorContext/.test(text));
}

/** What the assignment sets comes first. */
export function dialectOf(tree: ts.SourceFile, given: Dialect): Dialect {
  let { experimentalDecorators, useDefineForClassFields } = given;
  walk(tree, (node) => {
    if (ts.isDecorator(node) && isOlderDecorator(node)) experimentalDecorators ??= true;
    if (ts.isPropertyDeclaration(node) && readsParameterProperty(node)) useDefineForClassFields ??= false;
  });
  return { experimentalDecorators, useDefineForClassFields };
}
