// Puts the stubs of one file together, with the imports and exports that they need.
import { ts } from 'ts-morph';
import type { CodeFile } from '../codebase.js';
import { type Imported, statementOf, type CodeUnit } from '../outline.js';
import { isTypeScript } from './declaration-stub.js';

/** A unit that goes into the stubs. One that only imports a name has no `code`. */
export interface Kept {
  name: string;
  code?: string;
  isAsked: boolean;
}

function exportedNames(file: CodeFile, unit: CodeUnit, name: string): string[] {
  const passing = file.units.filter(
    ({ value, imported }) => !imported && value && ts.isIdentifier(value) && value.text === name,
  );
  return [...new Set([unit, ...passing].flatMap(({ exports }) => exports))];
}

function importLine(unit: CodeUnit, { specifier, name }: Imported, local: string, isCommonJs: boolean): string {
  const isWhole = name === '*' || name === 'default';
  const renamed = name === local ? name : `${name}${isCommonJs ? ':' : ' as'} ${local}`;
  if (isCommonJs) return `const ${isWhole ? local : `{ ${renamed} }`} = require('${specifier}');`;
  const isType = /^import type\b/.test(statementOf(unit).getText());
  const what = name === '*' ? `* as ${local}` : isWhole ? local : `{ ${renamed} }`;
  return `import ${isType ? 'type ' : ''}${what} from '${specifier}';`;
}

function asEsModule(file: CodeFile, unit: CodeUnit, { name, code = '', isAsked }: Kept): string {
  const names = exportedNames(file, unit, name);
  const isDefault = names.includes('default') || names.includes('');
  const isExported = names.includes(name) || (isAsked && names.length === 0);
  const isOverload = ts.isFunctionDeclaration(unit.node) && !unit.node.body;
  const others = names.filter((other) => ![name, 'default', ''].includes(other));
  const further = [
    ...others.map((other) => `export { ${name} as ${other} };`),
    ...(isDefault ? [`export default ${name};`] : []),
  ];
  return [(isExported ? 'export ' : '') + code, ...(isOverload ? [] : further)].join('\n\n');
}

function commonJsExports(file: CodeFile, declared: [CodeUnit, Kept][]): string[] {
  const pairs = declared.flatMap(([unit, { name }]) => exportedNames(file, unit, name).map((as) => ({ as, name })));
  const whole = pairs.find(({ as }) => as === '');
  if (whole) return [`module.exports = ${whole.name};`];
  const members = pairs.map(({ as, name }) => (as === name ? name : `${as}: ${name}`));
  return members.length > 0 ? [`module.exports = { ${members.join(', ')} };`] : [];
}

export function fileStub(file: CodeFile, kept: Map<CodeUnit, Kept>): string {
  const isCommonJs = !isTypeScript(file.path) && !ts.isExternalModule(file.tree);
  const entries = file.units.flatMap((unit): [CodeUnit, Kept][] =>
    kept.has(unit) ? [[unit, kept.get(unit) as Kept]] : [],
  );
  const imports = entries.flatMap(([unit, { name, code }]) =>
    unit.imported ? (code ?? importLine(unit, unit.imported, name, isCommonJs)) : [],
  );
  const declared = entries.filter(([unit]) => !unit.imported);
  const declarations = isCommonJs
    ? [...declared.map(([, { code = '' }]) => code), ...commonJsExports(file, declared)]
    : declared.map(([unit, one]) => asEsModule(file, unit, one));
  return [imports.join('\n'), ...declarations].filter(Boolean).join('\n\n');
}
