// Finds a function, class or program among a submission's files.
import { ts } from 'ts-morph';
import type { Wanted } from '../model/needs.js';
import type { Binding } from '../model/program.js';
import { findFile, plainName, withoutExtension } from '../model/resolve-import.js';
import { isTestFile } from '../model/submission.js';
import type { Codebase, CodeFile } from './codebase.js';
import { hoistedNames } from './free-names.js';
import { type CodeUnit, isAction, isRuntime, runsAtLoad } from './outline.js';
import { filesLoadedBy, importedSites, type Site, sitesOf } from './reach.js';
import { isStubProgram } from './stubs.js';
import { isAssignment, isFunctionOrClass, isTypeScript, memberName, walk } from './syntax.js';

/** A subject that is exported by computation, as from `module.exports = (() => { … })()`, has no top-level declaration. */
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
function nestedBindings({ path: module, units }: CodeFile, name: string): Binding[] {
  return units
    .filter((unit) => runsAtLoad(unit) && unit.node.getText().includes(name) && definitionsIn(unit.node).has(name))
    .flatMap(({ declares }): Binding[] => [
      ...declares.map((holder): Binding => ({ module, via: 'local', name: holder, members: [name] })),
      { module, via: 'local', name },
      { module, via: 'global', name },
    ]);
}

export interface Located extends Site {
  binding: Binding;
}

export function solutionFiles({ files }: Codebase): CodeFile[] {
  return files.filter(({ path }) => !isTestFile(path));
}

/** Sorts the files: the one named like the reference's first, then TypeScript before JavaScript, then by depth. */
export function byPreference(codebase: Codebase, home = ''): CodeFile[] {
  const rank = ({ path }: CodeFile): number =>
    (plainName(path) === plainName(home) ? 0 : 1000) +
    (isTypeScript(path) ? 0 : 100) +
    (`/${withoutExtension(path)}`.endsWith(`/${withoutExtension(home)}`) ? 0 : 50) +
    path.split('/').length;
  return solutionFiles(codebase).sort((a, b) => rank(a) - rank(b));
}

/** Follows `export { a as b }` and imports to the code itself, so that it can be read and replaced. */
function definitionOf(codebase: Codebase, site: Site, hops = 0): Site {
  const { value, imported } = site.unit;
  const local =
    value && ts.isIdentifier(value) ? sitesOf(site.file, ({ declares }) => declares.includes(value.text)) : [];
  const foreign = imported ? importedSites(codebase, site.file, imported) : [];
  const next = local.at(-1) ?? (foreign.length === 1 ? foreign[0] : undefined);
  return next && hops < 20 ? definitionOf(codebase, next, hops + 1) : site;
}

/** Whether a name is exported but never declared, as `add` may be in `module.exports = { add }`. */
function isOnlyListed({ units, tree }: CodeFile, { value, exports }: CodeUnit): boolean {
  if (!value || !ts.isIdentifier(value) || !exports.includes(value.text)) return false;
  return !units.some(({ declares }) => declares.includes(value.text)) && !hoistedNames(tree).includes(value.text);
}

export function findIn(codebase: Codebase, file: CodeFile, name: string): Located | undefined {
  const located = (unit: CodeUnit | undefined, via: Binding['via'], as: string): Located | undefined =>
    unit && { ...definitionOf(codebase, { file, unit }), binding: { module: file.path, via, name: as } };
  const units = file.units.filter(isRuntime);
  const declared = units.findLast(({ declares, imported }) => declares.includes(name) && !imported);
  const exported = units.findLast((unit) => unit.exports.includes(name) && !isOnlyListed(file, unit));
  const isSameThing = !exported || definitionOf(codebase, { file, unit: exported }).unit === declared;
  if (declared && (isSameThing || exported === declared)) return located(declared, 'local', name);
  // `module.exports = function add() {}` is exported as a whole.
  return located(exported, 'export', exported?.exports.find((as) => as === '' || as === 'default') ?? name);
}

export function locate(codebase: Codebase, wanted: Wanted): Located | undefined {
  const files = byPreference(codebase, wanted.home);
  for (const file of files) {
    for (const name of [wanted.name, ...wanted.aliases]) {
      const found = findIn(codebase, file, name);
      if (found) return found;
    }
  }
  return files[0] && wanted.asDefault ? findDefault(codebase, files[0], wanted) : undefined;
}

export function defaultExportOf(codebase: Codebase, file: CodeFile): Located | undefined {
  return findIn(codebase, file, 'default') ?? findIn(codebase, file, '');
}

function findDefault(codebase: Codebase, file: CodeFile, { asDefault }: Wanted): Located | undefined {
  const whole = defaultExportOf(codebase, file);
  const value = whole?.unit.value;
  if (!whole || !isFunctionOrClass(value)) return undefined;
  return asDefault === 'any' || (!value.name && whole.unit.declares.length === 0) ? whole : undefined;
}

/** Where to look at run time for a name that the syntax does not show, as in a file that computes its exports. */
export function guessedBindings(codebase: Codebase, wanted: Wanted): Binding[] {
  const computesExports = ({ units, tree }: CodeFile): boolean =>
    /\bexports\b/.test(tree.text) || units.some(({ exports }) => exports.includes('default') || exports.includes('*'));
  return byPreference(codebase, wanted.home).flatMap((file) =>
    [wanted.name, ...wanted.aliases].flatMap((name): Binding[] => [
      ...(computesExports(file) ? [{ module: file.path, via: 'export' as const, name }] : []),
      ...nestedBindings(file, name),
    ]),
  );
}

/**
 * Finds a program by its file name. If that file is absent or a stub, finds one that loads all other files that run
 * code.
 */
export function locateProgram(codebase: Codebase, path: string, referenceFiles: string[]): CodeFile | undefined {
  const files = byPreference(codebase, path);
  const paths = files.map((file) => file.path);
  const exact = findFile(path, paths);
  const named =
    files.find((file) => file.path === exact) ?? files.find((file) => plainName(file.path) === plainName(path));
  if (!named) return entryAmong(codebase, files, referenceFiles);
  const others = files.filter((file) => file !== named && !referenceFiles.includes(file.path));
  if (others.length === 0 || named.broken.length > 0 || !isStubProgram(named, codebase.starter)) return named;
  const entry = entryAmong(codebase, others, []);
  return entry?.units.some(isAction) ? entry : named;
}

function entryAmong(codebase: Codebase, files: CodeFile[], referenceFiles: string[]): CodeFile | undefined {
  const acting = files.filter(({ units }) => units.some((unit) => isAction(unit) && isRuntime(unit)));
  const loadsAll = (wanted: CodeFile[]): CodeFile | undefined =>
    files
      .filter((file) => !referenceFiles.some((other) => plainName(other) === plainName(file.path)))
      .find((file) => {
        const loaded = filesLoadedBy(codebase, file);
        return wanted.includes(file) && wanted.every((one) => loaded.includes(one));
      });
  return loadsAll(files) ?? loadsAll(acting);
}

/** The top-level names that hold values, file by file. */
export function valueNames(files: CodeFile[]): { name: string; file: CodeFile; unit: CodeUnit }[] {
  return files.flatMap((file) =>
    file.units
      .filter((unit) => isRuntime(unit) && !unit.imported && !isOnlyListed(file, unit))
      .flatMap((unit) => [...new Set([...unit.declares, ...unit.exports])].map((name) => ({ name, file, unit })))
      .filter(({ name }) => !['', '*', 'default'].includes(name)),
  );
}
