// Writes out the part of a file that is used, in its author's layout.
import { ts } from 'ts-morph';
import type { Usage } from './usage.js';

/** The list of a node from which unused items can be left out, and what stands between two items. */
function listOf(node: ts.Node): [items: ts.NodeArray<ts.Node>, separator: string] | undefined {
  if (ts.isSourceFile(node) || ts.isBlock(node)) return [node.statements, ''];
  if (ts.isVariableDeclarationList(node)) return [node.declarations, ','];
  if (ts.isObjectLiteralExpression(node)) return [node.properties, ','];
  if (ts.isNamedImports(node) || ts.isNamedExports(node) || ts.isObjectBindingPattern(node))
    return [node.elements, ','];
  return undefined;
}

/** A node's text, with the blanks and comments before it, and without its unused items. */
export function usedText(node: ts.Node, usage: Usage): string {
  if (usage.whole.has(node) || !usage.partial.has(node)) return node.getFullText();
  const used = (items: readonly ts.Node[]): string[] =>
    items.filter((item) => usage.touches(item)).map((item) => usedText(item, usage));
  if (ts.isImportClause(node) && node.name && node.namedBindings)
    return used([node.name, node.namedBindings]).join(',');
  const [items, separator] = listOf(node) ?? [];
  if (!items)
    return node
      .getChildren()
      .flatMap((child) => (child.kind === ts.SyntaxKind.SyntaxList ? child.getChildren() : child))
      .map((child) => usedText(child, usage))
      .join('');
  const { text } = node.getSourceFile();
  const parts = used(items);
  // Without semicolons, a statement that starts with a bracket would continue the one that now comes before it.
  const isHazard = (part: string, index: number): boolean =>
    separator === '' && /^\s*[[(`]/.test(part) && !(parts[index - 1] ?? ';').endsWith(';');
  const list = parts.map((part, index) => (isHazard(part, index) ? `;${part}` : part)).join(separator);
  return text.slice(node.pos, items.pos) + list + text.slice(items.end, node.end);
}

/** A file without its comments, except for those inside the statements for which `keepsComments` holds. */
export function withoutComments(tree: ts.SourceFile, keepsComments: (statement: ts.Statement) => boolean): string {
  const textOf = (node: ts.Node): string => {
    const isKept = node.parent === tree && ts.isStatement(node) && keepsComments(node);
    if (!isKept && !ts.isToken(node)) return node.getChildren().map(textOf).join('');
    const before = tree.text.slice(node.pos, node.getStart());
    const blanks = before.replace(/(\r?\n)?[ \t]*(\/\/.*|\/\*[^]*?\*\/(?=\r?\n))/g, '').replace(/\/\*[^]*?\*\//g, ' ');
    return blanks + node.getText();
  };
  return textOf(tree);
}
