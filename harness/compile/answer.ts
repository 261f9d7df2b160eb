// Chooses a student's answer among all the places where the submission has the wanted name.
import { ts } from 'ts-morph';
import type { Wanted } from '../model/needs.js';
import { plainName } from '../model/resolve-import.js';
import type { Codebase, CodeFile } from './codebase.js';
import { byPreference, findIn, locate, type Located, solutionFiles } from './locate.js';
import { findMembers, type Member } from './members.js';
import { isStub } from './stubs.js';
import { isFunctionOrClass } from './syntax.js';

function defaultExportOf(codebase: Codebase, file: CodeFile): Located | undefined {
  return findIn(codebase, file, 'default') ?? findIn(codebase, file, '');
}

const isCode = ({ unit }: Located): boolean => isFunctionOrClass(unit.value);

/**
 * The first of these that is not a stub, or else the first: a top-level declaration or export, the default export of a
 * file that has the wanted name, and a member of a class, namespace or object.
 */
export function locateAnswer(codebase: Codebase, wanted: Wanted): Located | Member | undefined {
  const first = locate(codebase, wanted);
  const files = byPreference(codebase, wanted.home);
  const names = [wanted.name, ...wanted.aliases];
  const others = [
    ...files.flatMap((file) => names.flatMap((name) => findIn(codebase, file, name) ?? [])),
    ...files
      .filter(({ path }) => names.some((name) => name.toLowerCase() === plainName(path).replace(/[-_]/g, '')))
      .flatMap((file) => defaultExportOf(codebase, file) ?? [])
      .filter(isCode),
    ...files.flatMap((file) => names.flatMap((name) => findMembers(file, name))),
  ].filter(({ unit }) => unit !== first?.unit);
  const all = first ? [first, ...others] : others;
  return all.length > 1 ? (all.find(({ unit }) => !isStub(unit, codebase.starter)) ?? all[0]) : all[0];
}

/** Finds a default export that has no name and that no file imports. It is tried when a subject is not found. */
export function locateNameless(codebase: Codebase, { home }: Wanted): Located | undefined {
  const imported = solutionFiles(codebase).flatMap(({ module }) => module.imports.map(([, path]) => path));
  return byPreference(codebase, home)
    .filter(({ path }) => !imported.includes(path))
    .flatMap((file) => defaultExportOf(codebase, file) ?? [])
    .find((site) => {
      const { value, declares } = site.unit;
      const hasName = declares.length > 0 || (value as ts.NamedDeclaration | undefined)?.name !== undefined;
      const isMade = value !== undefined && ts.isCallExpression(value);
      return !hasName && (isCode(site) || isMade);
    });
}
