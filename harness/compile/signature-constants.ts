import type { Node, SourceFile, StringLiteral } from 'ts-morph';
import type { Constants } from '../model/signature.js';

const MOST_CONSTANTS = 100;
const LONGEST_STRING = 80;

export function topLevelDeclaration(file: SourceFile, name: string): Node | undefined {
  return file.getFunction(name) ?? file.getClass(name) ?? file.getVariableDeclaration(name);
}

/** The literals in a declaration, and in those of its file that it names. Error messages are left out. */
export function constantsReachedFrom(start: Node): Constants {
  const numbers = new Set<number>();
  const strings = new Set<string>();
  const reached = new Set([start]);
  const names = new Set<string>();
  for (const declaration of reached) {
    declaration.forEachDescendant((node, traversal) => {
      const kind = node.getKindName();
      if (kind === 'ThrowStatement' || kind === 'TypeOfExpression') traversal.skip();
      else if (kind === 'NumericLiteral') numbers.add(signedValue(node));
      else if (kind === 'StringLiteral') strings.add((node as StringLiteral).getLiteralValue());
      else if (kind === 'Identifier' && isKeyOfTable(node)) strings.add(node.getText());
      else if (kind === 'Identifier' && !names.has(node.getText())) {
        names.add(node.getText());
        reached.add(topLevelDeclaration(start.getSourceFile(), node.getText()) ?? start);
      }
    });
  }
  return {
    numbers: [...numbers].filter(Number.isFinite).slice(0, MOST_CONSTANTS),
    strings: [...strings].filter((text) => text.length <= LONGEST_STRING).slice(0, MOST_CONSTANTS),
  };
}

function signedValue(literal: Node): number {
  const value = Number(literal.getText().replaceAll('_', ''));
  const parent = literal.getParentOrThrow();
  return parent.getKindName() === 'PrefixUnaryExpression' && parent.getText().startsWith('-') ? 0 - value : value;
}

/** The `red` of `{ red: 2 }`. */
function isKeyOfTable(identifier: Node): boolean {
  const parent = identifier.getParentOrThrow();
  return parent.getKindName() === 'PropertyAssignment' && parent.getStart() === identifier.getStart();
}
