// Decides whether a suite checks types. If it does, it is compiled with the reference, which gives what is expected.
import { ts } from 'ts-morph';
import type { Wanted } from '../../model/needs.js';
import type { Warning } from '../../model/plan.js';
import { SystemError } from '../../model/problem.js';
import { isCodeFile, type SourceFile } from '../../model/submission.js';
import type { CheckedSuite, TypeFailure } from '../../model/checked-suite.js';
import type { SuiteTypes, Surface } from '../../model/suite.js';
import { type SourceTask, uncompiledCodebase } from '../codebase.js';
import { declarationFilesFor } from '../declaration-files.js';
import { specifiersIn } from '../emit.js';
import { outline } from '../outline.js';
import { createResolver, type Resolver } from '../resolver.js';
import { lineOf, nodesIn, parse } from '../syntax.js';
import {
  failureAt,
  isChecked,
  nameOf,
  observeSuite,
  type SuiteObservation,
  UNUSED_DIRECTIVE,
} from './check-suite-types.js';
import { assertionCalls, COMPARING_TYPE, isUnderDirective, isUnderTest, subjectsIn } from './type-assertions.js';

/** `files` holds the suite, its helpers and the reference's solution. */
export interface SuiteTypesTask extends SourceTask {
  file: string;
  solutionFiles: string[];
  isStrict: boolean;
  /** The built-in runner lets a suite find a student's names in any file. A real runner does not, and gives none. */
  surfaces?: Surface[];
}

export interface ReadSuiteTypes {
  /** Absent if the suite checks no types. */
  types?: SuiteTypes;
  /** The assertions that fail with the reference, or cannot be checked. */
  onReference: CheckedSuite;
  warnings: Warning[];
}

/** A name that a file of the suite takes from the solution, with each place where it is used as a type. */
interface ImportedName {
  file: string;
  name: string;
  typeUses: ts.TypeReferenceNode[];
}

function importedNames(tree: ts.SourceFile, solutionFile: Resolver): ImportedName[] {
  const types = nodesIn(tree).filter(ts.isTypeReferenceNode);
  return outline(tree).flatMap(({ declares: [local], imported }) => {
    const file = imported && solutionFile(tree.fileName, imported.specifier);
    if (!imported || file === undefined) return [];
    const usesOf = (text?: string): ts.TypeReferenceNode[] =>
      types.filter(({ typeName }) => typeName.getText() === text);
    if (imported.name !== '*') return { file, name: imported.name, typeUses: usesOf(local) };
    const members = types.flatMap(({ typeName }) =>
      ts.isQualifiedName(typeName) && typeName.left.getText() === local ? typeName.right.text : [],
    );
    return [...new Set(members)].map((name) => ({ file, name, typeUses: usesOf(`${local}.${name}`) }));
  });
}

/** Each facade holds only names that the suite mentions, since a kit must not list the others. */
function facadesFor(trees: ts.SourceFile[], imported: ImportedName[], surfaces: Surface[]): SuiteTypes['facades'] {
  const words = new Set(
    trees.flatMap((tree) => nodesIn(tree).flatMap((node) => (ts.isIdentifier(node) ? node.text : []))),
  );
  return surfaces.map(({ file, exports }) => {
    const values = exports.filter(([name]) => words.has(name) || ['', 'default'].includes(name));
    const others = imported.filter((one) => one.file === file && !exports.some(([name]) => name === one.name));
    const types = new Map(others.map((one) => [one.name, wantedType(one)]));
    return { file, exports: [...values, ...types] };
  });
}

function wantedType({ file, name }: ImportedName): Wanted {
  return { name, aliases: [], home: file, isType: true };
}

function typesToWrite(trees: ts.SourceFile[], imported: ImportedName[], isStrict: boolean): Wanted[] {
  const checked = new Set(trees.flatMap((tree) => subjectsIn(tree, isStrict)).map(({ node }) => node));
  return imported
    .filter(({ typeUses }) => typeUses.some((use) => checked.has(use)))
    .map((one) => ({
      ...wantedType(one),
      typeArguments: Math.max(...one.typeUses.map(({ typeArguments = [] }) => typeArguments.length)),
      mayBeGiven: !one.typeUses.some(isUnderTest),
    }));
}

/** What in a suite looks as if it tested a type, and does not. */
function warningsFor(trees: ts.SourceFile[], imported: ImportedName[], isStrict: boolean): Warning[] {
  const at = (node: ts.Node, message: string, isSerious?: true): Warning => ({
    place: { file: node.getSourceFile().fileName, line: lineOf(node) },
    message,
    isSerious,
  });
  const unchecked = trees.filter((tree) => !isChecked(tree)).flatMap(assertionCalls)[0];
  const compared = imported
    .flatMap(({ typeUses }) => typeUses)
    .find((use) => isUnderTest(use) && ts.isTypeReferenceNode(use.parent));
  const helper = imported.find(
    ({ name, typeUses }) => COMPARING_TYPE.test(name) && typeUses.some((use) => use.typeArguments?.some(isUnderTest)),
  );
  return [
    unchecked &&
      at(
        unchecked.call,
        `Types are not checked in JavaScript or under @ts-nocheck, so ${unchecked.name} always passes here. Make this a TypeScript file that is checked.`,
        true,
      ),
    compared &&
      !isStrict &&
      at(
        compared,
        'Only a type error can fail this comparison, and type errors cost nothing here. Set "typeErrors": "fail" in assignment.json, or use expectTypeOf.',
        true,
      ),
    helper &&
      at(
        helper.typeUses[0]!,
        `\`${helper.name}\` comes from ${helper.file}, so students must write it. If it only serves the tests, list that file under "support".`,
      ),
  ].filter((warning) => typeof warning === 'object');
}

/** An assertion about a type that the compiler cannot find passes or fails whatever a student writes. */
function failuresOnReference(seen: SuiteObservation): TypeFailure[] {
  const assertions = new Set(seen.subjects.flatMap(({ check }) => (ts.isCallExpression(check) ? check : [])));
  const unknown = seen.subjects.filter(
    ({ check, node, vagueness }) =>
      assertions.has(check as ts.CallExpression) && vagueness === 'unresolved' && !isUnderDirective(node),
  );
  return [
    ...unknown.map((subject) => ({
      ...failureAt(subject.check, seen),
      message: `The compiler cannot work out the type of \`${nameOf(subject)}\`, so this assertion checks nothing. Import what it needs, or write the type out.`,
    })),
    ...seen.errors.flatMap(({ assertion, line, message }) =>
      assertion
        ? {
            ...failureAt(assertion, seen, line),
            message: `This type assertion fails on the reference. Mend the suite or the reference. ${message}`,
          }
        : [],
    ),
  ];
}

/** The suite and the helpers that it imports, directly or not, with the declaration files that they need. */
function filesOfSuite({ file, files, settings, solutionFiles }: SuiteTypesTask, resolve: Resolver): SourceFile[] {
  const reference = uncompiledCodebase(files, settings);
  const own = reference.data.filter(({ path }) => !solutionFiles.includes(path));
  const reached = new Set(files.filter(({ path }) => path === file));
  for (const source of reached) {
    const paths = isCodeFile(source.path) ? specifiersIn(parse(source)).map((one) => resolve(source.path, one)) : [];
    for (const helper of own) if (paths.includes(helper.path)) reached.add(helper);
  }
  return [...new Set([...reached, ...declarationFilesFor({ ...reference, data: own }, [...reached])])];
}

export function readSuiteTypes(task: SuiteTypesTask): ReadSuiteTypes {
  const { settings, solutionFiles, isStrict } = task;
  const resolve = createResolver(
    [...task.files, ...settings.support].map(({ path }) => path),
    settings,
  );
  const solutionFile: Resolver = (from, specifier) => solutionFiles.find((path) => path === resolve(from, specifier));
  const files = filesOfSuite(task, resolve);
  const trees = files.filter(({ path }) => isCodeFile(path)).map(parse);
  const imported = trees.flatMap((tree) => importedNames(tree, solutionFile));
  const warnings = warningsFor(trees, imported, isStrict);
  const checksTypes = (tree: ts.SourceFile): boolean =>
    isChecked(tree) && (isStrict || tree.text.includes('@ts-expect-error') || assertionCalls(tree).length > 0);
  if (!trees.some(checksTypes)) return { onReference: { declarations: [], failures: [] }, warnings };

  const loaded = trees.flatMap((tree) => specifiersIn(tree).map((specifier) => solutionFile(tree.fileName, specifier)));
  const surfaces = task.surfaces?.filter(({ file }) => loaded.includes(file));
  const suite = { files, isStrict, facades: surfaces && facadesFor(trees, imported, surfaces) };
  const solution = task.files.filter(({ path }) => solutionFiles.includes(path) || /\.d\.[cm]?ts$/.test(path));
  const read = observeSuite({ files: solution, settings }, suite, (seen): ReadSuiteTypes => {
    const subjects = seen.subjects.map(({ printed, vagueness }) => ({ printed, vagueness }));
    const unused = seen.errors
      .filter(({ code }) => code === UNUSED_DIRECTIVE)
      .map(({ node, line }) => ({
        place: { file: failureAt(node, seen).failingLine.file, line },
        message:
          "The next line has no type error with the reference, so this @ts-expect-error is not checked. Remove it, or mend the reference's types.",
      }));
    return {
      types: {
        ...suite,
        names: typesToWrite(trees, imported, isStrict),
        subjects,
        excused: seen.errors.map(({ key }) => key),
      },
      onReference: { declarations: seen.tests.declarations, failures: failuresOnReference(seen) },
      warnings: [...warnings, ...unused],
    };
  });
  if (!read) throw new SystemError(`The types of ${task.file} take the compiler too long to check with the reference.`);
  return read;
}
