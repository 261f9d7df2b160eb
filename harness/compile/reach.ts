// Finds the top-level units that a unit can use, directly or not. In doubt, it includes a unit.
import { ts } from 'ts-morph';
import type { Place } from '../model/problem.js';
import type { Codebase, CodeFile } from './codebase.js';
import { freeIdentifiers } from './free-names.js';
import type { CodeUnit, Imported } from './outline.js';
import { lineOf, loadedSpecifier, nodesIn } from './syntax.js';

export interface Site {
  file: CodeFile;
  unit: CodeUnit;
}

export function sitesOf(file: CodeFile, wanted: (unit: CodeUnit) => boolean): Site[] {
  return file.units.filter(wanted).map((unit) => ({ file, unit }));
}

export const placeOf = ({ file, unit }: Site): Place => ({ file: file.path, line: lineOf(unit.node) });

export function importedFile(codebase: Codebase, from: CodeFile, specifier: string): CodeFile | undefined {
  const path = codebase.resolve(from.path, specifier);
  return codebase.files.find((file) => file.path === path);
}

/** What an import leads to in the other file: the export of that name, or else all of them. */
export function importedSites(codebase: Codebase, from: CodeFile, { specifier, name }: Imported): Site[] {
  const file = importedFile(codebase, from, specifier);
  if (!file) return [];
  const named = name === '*' ? [] : sitesOf(file, ({ exports }) => exports.includes(name));
  return named.length > 0 ? named : sitesOf(file, ({ exports }) => exports.length > 0);
}

function sitesForIdentifier(codebase: Codebase, file: CodeFile, identifier: ts.Identifier): Site[] {
  const { text, parent } = identifier;
  const member = ts.isPropertyAccessExpression(parent) ? parent.name.text : undefined;
  const sites = sitesOf(file, ({ declares, completes }) => declares.includes(text) || completes?.variable === text);
  const [first] = sites;
  // `helpers.add` needs only `add` of an imported module.
  if (first?.unit.imported && member !== undefined && ['*', 'default'].includes(first.unit.imported.name)) {
    const narrowed = importedSites(codebase, file, { ...first.unit.imported, name: member });
    return [{ file, unit: { ...first.unit, imported: undefined } }, ...narrowed];
  }
  return sites;
}

/** Some of a unit's nodes, and the names among them that are declared outside it. */
interface UnitPart {
  nodes: ts.Node[];
  names: ts.Identifier[];
}

/** The sites that a site, or a part of it, leads to directly. */
export function nextSites(codebase: Codebase, { file, unit }: Site, part?: UnitPart): Site[] {
  if (unit.imported) return importedSites(codebase, file, unit.imported);
  const initializer = ts.isVariableDeclaration(unit.node) ? unit.node.initializer : undefined;
  if (ts.isImportDeclaration(unit.node) || (initializer && loadedSpecifier(initializer) !== undefined)) return [];
  const { nodes, names } = part ?? { nodes: nodesIn(unit.node), names: freeIdentifiers(unit.node) };
  const identifiers = ts.isExportSpecifier(unit.node) ? [unit.value as ts.Identifier] : names;
  const sites = identifiers.flatMap((identifier) => sitesForIdentifier(codebase, file, identifier));
  for (const node of nodes) {
    const specifier = loadedSpecifier(node);
    if (specifier !== undefined) sites.push(...importedSites(codebase, file, { specifier, name: '*' }));
    if (!ts.isPropertyAccessExpression(node)) continue;
    // A member may be defined by an assignment elsewhere, such as `Array.prototype.last = …` or `exports.add = …`.
    const name = node.name.text;
    const isOwnExport =
      /^(this|(module\.)?exports)$/.test(node.expression.getText()) && !ts.findAncestor(node, ts.isClassLike);
    sites.push(
      ...sitesOf(file, ({ completes, exports, value }) => {
        const addsMethod = completes?.member === name && value !== undefined && ts.isFunctionLike(value);
        return addsMethod || (isOwnExport && exports.includes(name));
      }),
    );
  }
  return sites;
}

/** The roots and all that they lead to, without entering `avoided`. */
export function reach(codebase: Codebase, roots: Site[], avoided: Site[] = []): Site[] {
  const seen = new Set(avoided.map(({ unit }) => unit));
  const reached: Site[] = [];
  const add = (site: Site): void => {
    if (seen.has(site.unit)) return;
    seen.add(site.unit);
    reached.push(site);
  };
  roots.forEach(add);
  for (const site of reached) nextSites(codebase, site).forEach(add);
  return reached;
}

/** A file and those that it imports, directly or not. */
export function filesLoadedBy(codebase: Codebase, entry: CodeFile): CodeFile[] {
  const loaded = new Set([entry]);
  for (const { module } of loaded) {
    for (const file of codebase.files) {
      if (module.imports.some(([, path]) => path === file.path)) loaded.add(file);
    }
  }
  return [...loaded];
}
