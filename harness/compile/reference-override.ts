// Extracts the parts of the reference that `uses` and `view` name, and puts them in place of a student's versions.
import { ts } from 'ts-morph';
import type { Wanted } from '../model/needs.js';
import { type CompiledModule, lentPath, type ReferenceOverride } from '../model/program.js';
import type { SourceFile } from '../model/submission.js';
import { locateAnswer } from './answer.js';
import type { Codebase, CodeFile } from './codebase.js';
import { applyEdits, type Edit, replacing } from './edit.js';
import { emitModule, jsonModule } from './emit.js';
import { declaredNames, isTypeOnly } from './free-names.js';
import { hooksName } from './instrument.js';
import { locate, solutionFiles } from './locate.js';
import { type CodeUnit, isAction, statementOf } from './outline.js';
import { reach, type Site, sitesOf } from './reach.js';
import { hasModifier, parse } from './syntax.js';

const holdsData = ({ node, value }: CodeUnit): boolean =>
  ts.isVariableDeclaration(node) && !(value && ts.isFunctionLike(value));

/**
 * All that the roots reach, and the top-level statements that fill its variables. A statement that reaches `withheld`
 * is left out.
 */
function reachWithSetUp(codebase: Codebase, roots: Site[], withheld: Site[]): Site[] {
  const reached = reach(codebase, roots);
  const tables = new Set(reached.map(({ unit }) => unit).filter(holdsData));
  const setUp = [...new Set(reached.map(({ file }) => file))]
    .flatMap((file) => sitesOf(file, isAction))
    .filter((action) => {
      const touched = reach(codebase, [action]).map(({ unit }) => unit);
      return touched.some((unit) => tables.has(unit)) && !withheld.some(({ unit }) => touched.includes(unit));
    });
  return reach(codebase, [...roots, ...setUp]);
}

function cutDown(file: CodeFile, kept: Set<ts.Node>): SourceFile {
  const edits = file.units.flatMap((unit): Edit[] => {
    const { node, value } = unit;
    const statement = statementOf(unit);
    if (kept.has(node) || ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement)) return [];
    if (ts.isVariableDeclaration(node)) return node.initializer ? [replacing(node.initializer, '{}')] : [];
    if (ts.isObjectLiteralElement(node)) return value ? [replacing(node, '...{}')] : [];
    // The bare name stays, since a list of exports may mention it.
    const names = isTypeOnly(node) ? [] : declaredNames(node);
    return [replacing(node, names.length > 0 ? `var ${names.join(', ')};` : ';')];
  });
  const distinct = [...new Map(edits.map((edit) => [edit.start, edit])).values()];
  return { path: file.path, text: applyEdits(file.tree.text, distinct) };
}

export function asOverride({ modules }: Codebase, module: CompiledModule): CompiledModule {
  const moved = (path: string): string => (modules.some((own) => own.path === path) ? lentPath(path) : path);
  return {
    ...module,
    path: lentPath(module.path),
    imports: module.imports.map(([specifier, path]) => [specifier, moved(path)]),
  };
}

export interface ExtractedCode extends ReferenceOverride {
  /** The top-level names of the reference folder that it holds. */
  holds: string[];
}

/** Extracts the wanted declarations from the reference, with only the code that they reach. */
export function extract(codebase: Codebase, wanted: Wanted[], subject?: Wanted): ExtractedCode {
  const roots = wanted.flatMap((one) => {
    const found = locate(codebase, one);
    return found ? [{ name: one.name, ...found }] : [];
  });
  const withheld = subject && locate(codebase, subject);
  const exporters = roots.flatMap(({ binding }) => {
    const file = codebase.files.find(({ path }) => path === binding.module);
    return file && binding.via === 'export' ? sitesOf(file, ({ exports }) => exports.includes(binding.name)) : [];
  });
  const sites = reachWithSetUp(codebase, [...roots, ...exporters], withheld ? [withheld] : []);
  const kept = new Set(sites.map(({ unit }) => unit.node));

  const code = [...new Set(sites.map(({ file }) => file))].map((file) =>
    emitModule(parse(cutDown(file, kept)), { ...codebase, owner: 'lent' }),
  );
  const imported = new Set(code.flatMap(({ imports }) => imports.map(([, path]) => path)));
  const data = codebase.data.filter(({ path }) => imported.has(path)).map((file) => jsonModule(file, 'lent'));
  return {
    modules: [...code, ...data].map((module) => asOverride(codebase, module)),
    scope: roots.map(({ name, binding }) => [name, [{ ...binding, module: lentPath(binding.module) }]]),
    holds: sites.flatMap(({ unit }) => (unit.imported ? [] : unit.declares)),
  };
}

function forwarding(name: string, override: string): string {
  return `function ${name}(...args) { return new.target ? new (${override})(...args) : ${override}.apply(this, args); }`;
}

function replacement({ node, value }: CodeUnit, override: string): Edit {
  const exported = hasModifier(node, ts.SyntaxKind.ExportKeyword) ? 'export ' : '';
  const byDefault = hasModifier(node, ts.SyntaxKind.DefaultKeyword);
  // A function declaration stays a function declaration, since code above it may call it.
  if (ts.isFunctionDeclaration(node)) {
    return replacing(node, `${exported}${byDefault ? 'default ' : ''}${forwarding(node.name?.text ?? '', override)}`);
  }
  if (ts.isClassDeclaration(node) && node.name) {
    const declaration = `const ${node.name.text} = ${override};`;
    return replacing(node, byDefault ? `${declaration} export default ${node.name.text};` : exported + declaration);
  }
  if (ts.isVariableDeclaration(node) && ts.isIdentifier(node.name))
    return replacing(node, `${node.name.text} = ${override}`);
  if (ts.isMethodDeclaration(node)) {
    const name = node.name.getText();
    return replacing(node, ts.isClassLike(node.parent) ? `static ${name} = ${override};` : `${name}: ${override}`);
  }
  return value && ts.isExpression(value) ? replacing(value, override) : { start: node.end, text: '' };
}

/** The edits that replace the wanted names in one file by the reference's versions. Names that the code lacks are added. */
export function overrideEdits(codebase: Codebase, wanted: Wanted[], file: CodeFile, hooks: string): Edit[] {
  return wanted.flatMap((one): Edit[] => {
    const { name } = one;
    const site = locateAnswer(codebase, one);
    const override = `${hooks}.borrow(${JSON.stringify(name)})`;
    if (site) return site.file === file ? [replacement(site.unit, override)] : [];
    const isImported = file.units.some(({ declares }) => declares.includes(name));
    return isImported ? [] : [{ start: file.tree.text.length, text: `\n${forwarding(name, override)}` }];
  });
}

/** Compiles the files of a submission that `overrideEdits` changes. */
export function modulesWithOverride(codebase: Codebase, wanted: Wanted[]): CompiledModule[] {
  return solutionFiles(codebase).flatMap((file) => {
    const hooks = hooksName(file.tree);
    const edits = overrideEdits(codebase, wanted, file, hooks);
    if (edits.length === 0) return [];
    const tree = parse({ path: file.path, text: applyEdits(file.tree.text, edits) });
    return [emitModule(tree, { ...codebase, owner: 'solution', hooks })];
  });
}
