// Tells the reference's solution from the rest of its folder, by its text: a driver is made without the compiler.
import type { Wanted } from '../model/needs.js';
import { baseName, findFile, withoutExtension } from '../model/resolve-import.js';
import type { Assignment, TestedQuestion } from '../model/spec.js';
import { isCodeFile, isTestFile, type SourceFile } from '../model/submission.js';
import { withImportedFiles } from './imports.js';

interface SolutionSurvey {
  solutionFiles: string[];
  names: Wanted[];
  /** The solution, generators, checkers, suites and planted bugs, with all that they import. */
  secretFiles: Set<string>;
}

const DECLARATION =
  /^(?:export\s+)?(?:default\s+|abstract\s+|async\s+)*(?:(?:function[\s*]+|(?:class|const|let|var)\s+)|(?:module\.)?exports\.)([\p{L}\d_$]+)/gmu;

function declaredIn({ text }: SourceFile, names: string[]): string[] {
  const declared = new Set([...text.matchAll(DECLARATION)].map(([, name]) => name));
  return names.filter((name) => declared.has(name));
}

function helperNames({ compare, tests }: TestedQuestion): string[] {
  const drawing = tests.flatMap((test) =>
    test.kind === 'random' ? [test.where, test.source.kind === 'generator' ? test.source.name : undefined] : [],
  );
  return [compare.view, compare.checker, ...drawing].filter((name) => name !== undefined);
}

function plantedBugs({ questions }: Assignment): string[] {
  return questions.flatMap((question) => (question.kind === 'student-tests' ? (question.bugs ?? []) : []));
}

/** The reference folder without its support files and planted bugs. */
export function playableReference(assignment: Assignment): SourceFile[] {
  const apart = new Set([...assignment.support, ...plantedBugs(assignment)]);
  return assignment.reference.filter(({ path }) => !apart.has(path));
}

export function surveySolution(assignment: Assignment, questions: TestedQuestion[], entry: string): SolutionSurvey {
  const sources = playableReference(assignment);
  const code = sources.filter(({ path }) => isCodeFile(path) && !isTestFile(path));
  const subjects = questions.flatMap(({ subject }) => (subject && subject.kind !== 'program' ? subject : []));
  const marked = [...new Set([...subjects.map(({ name }) => name), ...questions.flatMap(({ uses }) => uses)])];

  const isNamesake = (path: string): boolean => withoutExtension(baseName(path)) === assignment.name;
  const standing = (path: string, declared: string[]): number =>
    path === entry ? -1 : 2 * declared.length + Number(isNamesake(path));
  const ranked = code
    .map((file) => ({ path: file.path, declared: declaredIn(file, marked) }))
    .sort((a, b) => standing(b.path, b.declared) - standing(a.path, a.declared));
  const names = marked.map((name): Wanted => {
    const aliases = subjects.flatMap((subject) => (subject.name === name ? subject.aliases : []));
    const { path: home } = ranked.find(({ declared }) => declared.includes(name)) ?? ranked[0] ?? {};
    return { name, aliases: [...new Set(aliases)], home, asDefault: marked.length === 1 ? 'nameless' : undefined };
  });

  const paths = code.map(({ path }) => path);
  const programs = questions.flatMap(
    ({ subject }) => (subject?.kind === 'program' && findFile(subject.file, paths)) || [],
  );
  const suites = questions.flatMap(({ tests }) => tests.flatMap((test) => (test.kind === 'suite' ? test.file : [])));
  const loaded = withImportedFiles([...names.flatMap(({ home }) => home ?? []), ...programs, ...suites], sources);
  const helpers = questions.flatMap(helperNames);
  const tools = code.filter((file) => declaredIn(file, helpers).length > 0).map(({ path }) => path);
  const tests = sources.map(({ path }) => path).filter(isTestFile);
  return {
    solutionFiles: paths.filter((path) => loaded.has(path)),
    names,
    secretFiles: withImportedFiles([...loaded, ...tools, ...tests, ...plantedBugs(assignment)], sources),
  };
}
