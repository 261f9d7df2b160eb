// A subject that is exported by computation, as from `module.exports = (() => { … })()`, has no top-level declaration.
import { ts } from 'ts-morph';
import type { Binding } from '../model/program.js';
import type { CodeFile } from './codebase.js';
import { runsAtLoad } from './outline.js';
import { type Site, sitesOf } from './reach.js';
import { isAssignment, isFunctionOrClass, memberName, walk } from './syntax.js';

function definitionsIn(root: ts.Node): Map<string | undefined, ts.Node[]> {
  const definitions = new Map<string | undefined, ts.Node[]>();
  walk(root, (node) => {
    const isNamed = isFunctionOrClass(node) || ts.isVariableDeclaration(node);
    const member = ts.isPropertyAssignment(node) || ts.isPropertyDeclaration(node) ? node.name : undefined;
    const target = isAssignment(node) ? node.left : undefined;
    const name = memberName(
      isNamed ? node.name : (member ?? (target && ts.isPropertyAccessExpression(target) ? target.name : target)),
    );
    if (name !== undefined) definitions.set(name, [...(definitions.get(name) ?? []), node]);
  });
  return definitions;
}

/**
 * Finds the definitions of these names at any depth, and those that they use. If there are none but the file mentions
 * a name, returns the whole file.
 */
export function nestedSites(file: CodeFile, names: string[]): Site[] {
  if (!names.some((name) => file.tree.text.includes(name))) return [];
  const definitions = definitionsIn(file.tree);
  const nodes = new Set(names.flatMap((name) => definitions.get(name) ?? []));
  if (nodes.size === 0) return sitesOf(file, () => true);
  for (const node of nodes) {
    walk(node, (inner) => {
      for (const named of ts.isIdentifier(inner) ? (definitions.get(inner.text) ?? []) : []) nodes.add(named);
    });
  }
  return [...nodes].map((node) => ({ file, unit: { node, declares: [], exports: [] } }));
}

/**
 * Where to look at run time for a name that is defined deep inside a top-level statement: in the statement's value, in
 * a block or in a global.
 */
export function nestedBindings({ path: module, units }: CodeFile, name: string): Binding[] {
  return units
    .filter((unit) => runsAtLoad(unit) && unit.node.getText().includes(name) && definitionsIn(unit.node).has(name))
    .flatMap(({ declares }): Binding[] => [
      ...declares.map((holder): Binding => ({ module, via: 'local', name: holder, members: [name] })),
      { module, via: 'local', name },
      { module, via: 'global', name },
    ]);
}
