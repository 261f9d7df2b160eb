// Writes the code that runs before a file's own. The sandbox reads the file's top-level names through it.
import { ts } from 'ts-morph';
import { assignedName, declaredNames, hoistedNames, isTypeOnly } from './free-names.js';
import { walk } from './syntax.js';

const runtimeStatements = (tree: ts.SourceFile): ts.Statement[] => tree.statements.filter((one) => !isTypeOnly(one));

const varsIn = (tree: ts.SourceFile): string[] => runtimeStatements(tree).flatMap(hoistedNames);

function namesOf(statement: ts.Statement): string[] | string {
  if (ts.isImportEqualsDeclaration(statement) && ts.isEntityName(statement.moduleReference)) return statement.name.text;
  return assignedName(statement) ?? [...declaredNames(statement), ...hoistedNames(statement)];
}

export function topLevelNames(tree: ts.SourceFile): string[] {
  return [...new Set(runtimeStatements(tree).flatMap(namesOf))];
}

/** Outside strict mode, the rest of the file can see a function that is declared in a block. */
function functionsInBlocks(tree: ts.SourceFile): string[] {
  const names: string[] = [];
  walk(tree, (node) => {
    if (ts.isFunctionDeclaration(node) && node.parent !== tree) names.push(...declaredNames(node));
    return !ts.isFunctionLike(node) && !ts.isClassLike(node) && !ts.isExpression(node);
  });
  return names;
}

/** A `var` that has one of CommonJS's names starts with CommonJS's value, as `var module = module || {}` expects. */
function inheritedIn(tree: ts.SourceFile): string[] {
  const vars = varsIn(tree);
  return ['require', 'exports', 'module'].filter((name) => vars.includes(name));
}

/** The file's names that would hide something that the emitted code needs. They get the hooks' name as a suffix. */
export function renamedIn(tree: ts.SourceFile): string[] {
  const declared = runtimeStatements(tree).flatMap(declaredNames);
  return [...['require', 'exports'].filter((name) => declared.includes(name)), ...inheritedIn(tree)];
}

export function openingCode(tree: ts.SourceFile, hooks: string, names: string[]): string {
  const vars = varsIn(tree);
  // A top-level call such as `var sum = sum(1, 2)` must not overwrite the function.
  const overwritten = tree.statements
    .filter(ts.isFunctionDeclaration)
    .flatMap(declaredNames)
    .filter((name) => vars.includes(name));
  const copies = [...inheritedIn(tree), ...overwritten].map((name) => `var ${name}${hooks} = ${name};`);
  const renamed = renamedIn(tree);
  const valueOf = (name: string): string => {
    if (renamed.includes(name)) return name + hooks;
    return overwritten.includes(name) ? `typeof ${name} === 'function' ? ${name} : ${name}${hooks}` : name;
  };
  const cases = [
    ...names.map((name) => `case "${name}": return [${valueOf(name)}];`),
    ...functionsInBlocks(tree).map(
      (name) => `case "${name}": return typeof ${name} === 'function' ? [${name}] : void 0;`,
    ),
  ];
  return `${copies.join('')}${hooks}.bind((${hooks}) => { switch (${hooks}) { ${cases.join(' ')} } });`;
}
