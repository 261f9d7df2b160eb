// Works out which files of the reference folder are the solution, and which must be kept from students.
import { withImportedFiles } from '../model/imports.js';
import type { Wanted } from '../model/needs.js';
import { baseName, findFile, withoutExtension } from '../model/resolve-import.js';
import type { Assignment } from '../model/spec.js';
import { isTestFile, type SourceFile } from '../model/submission.js';
import type { Surface } from '../model/suite.js';
import type { ReferenceOutline } from './reference.js';

/** What an assignment's questions say about the names and files of its reference folder. */
export interface ReferenceRoles {
  /** The functions and classes that questions are about. */
  subjects: { name: string; aliases: string[] }[];
  /** The types that questions are about. */
  types: { name: string; aliases: string[] }[];
  /** The names that students write: the subjects, and those in `uses`. */
  markedNames: string[];
  /** The names that only the instructor writes, such as generators and checkers. */
  helperNames: string[];
  programFiles: string[];
  suiteFiles: string[];
  /** The suites that a real runner runs. */
  projectSuites: string[];
  bugFiles: string[];
}

type Declaration = ReferenceOutline['declarations'][number];

const IN_TEST_FOLDER = /(^|\/)(tests?|specs?|fixtures?|__\w+__)\//i;
const NAMED_AS_HELPER = /fixture|^(test|spec)[-_.]?(helper|util|data|case)/i;
const ASSERTS = /^\s*(await |return )?expect\(.*\)\s*\.(to|not|re)/m;
const IMPORTS_FRAMEWORK = /(from|require\()\s*['"](vitest|@jest\/globals)['"]/;

/** A file named `helpers` belongs to the solution if a file other than a test imports it, and otherwise to the suites. */
function isHelpersOfSuites(stem: string, suites: string[], reference: SourceFile[]): boolean {
  if (!/^helpers?$/i.test(stem)) return false;
  const importsIt = new RegExp(`/${stem}(\\.\\w+)?['"]`);
  return !reference.some(({ path, text }) => !isTestFile(path) && !suites.includes(path) && importsIt.test(text));
}

/** Whether a file is a suite or a suite's helper. Students write every other file that a suite imports. */
export function isSuitePart(path: string, suites: string[], reference: SourceFile[]): boolean {
  if (isTestFile(path) || suites.includes(path)) return true;
  if (suites.length === 0) return false;
  const stem = withoutExtension(baseName(path));
  if (suites.some((suite) => baseName(suite).startsWith(`${stem}.`))) return false;
  const text = reference.find((file) => file.path === path)?.text ?? '';
  const isNamedSo =
    IN_TEST_FOLDER.test(path) || NAMED_AS_HELPER.test(stem) || isHelpersOfSuites(stem, suites, reference);
  return isNamedSo || IMPORTS_FRAMEWORK.test(text) || ASSERTS.test(text);
}

export class ReferenceIndex {
  /** The files that the questions test, with all that those import. */
  readonly testedFiles: string[];
  /** The tested files or, where no question tests any, every file that is neither a suite's nor a helper's. */
  readonly solutionFiles: string[];
  readonly solutionNames: Wanted[];
  /** Every top-level name of the reference folder. */
  readonly allNames: Wanted[];
  /** What suites can import from each file of the solution. */
  readonly surfaces: Surface[];
  /** Where several files declare a name, this holds the declaration that the questions most likely mean. */
  private readonly homes = new Map<string, Declaration>();
  /** How likely each file is to be part of the solution. Suites and their helpers have no score. */
  private readonly scores: Map<string, number>;

  constructor(
    private readonly assignment: Assignment,
    readonly roles: ReferenceRoles,
    private readonly outline: ReferenceOutline,
  ) {
    const [marked, helpers] = [new Set(roles.markedNames), new Set(roles.helperNames)];
    const files = this.codeFiles.filter((file) => !isSuitePart(file, roles.suiteFiles, assignment.reference));
    this.scores = new Map(files.map((file) => [file, this.scoreOf(file)]));
    const rank = ({ name, file, isExported }: Declaration): number =>
      (helpers.has(name) && !marked.has(name) ? -1 : 1) * (this.scores.get(file) ?? 0) + (isExported ? 0.5 : 0);
    for (const declaration of outline.declarations) {
      if (!files.includes(declaration.file) && !helpers.has(declaration.name)) continue;
      const best = this.homes.get(declaration.name);
      if (!best || rank(declaration) > rank(best)) this.homes.set(declaration.name, declaration);
    }

    const entries = [
      ...roles.markedNames.flatMap((name) => this.homes.get(name)?.file ?? []),
      ...roles.types.flatMap(({ name }) => this.wantedType(name).home ?? []),
      ...roles.programFiles.flatMap((file) => this.findProgram(file) ?? []),
      ...roles.suiteFiles,
    ];
    const loaded = new Set(outline.loads.flatMap(([file, loads]) => (entries.includes(file) ? loads : [])));
    const others = files.filter((file) => this.countIn(file, roles.helperNames) === 0);
    this.testedFiles = files.filter((file) => loaded.has(file));
    this.solutionFiles = loaded.size > 0 ? this.testedFiles : others;
    this.surfaces = outline.surfaces
      .filter(({ file }) => this.solutionFiles.includes(file))
      .map((surface) => this.withScopeNames(surface));
    const exported = this.surfaces.flatMap(({ exports }) => exports.map(([, wanted]) => wanted));
    this.allNames = [
      ...new Map(
        [...this.declaredNames.map((name) => this.wanted(name)), ...exported].map((one) => [one.name, one]),
      ).values(),
    ];
    // A question's code may also call a file of the solution that no question is about.
    this.solutionNames = this.allNames.filter(
      ({ name, home = '' }) => marked.has(name) || (!helpers.has(name) && (loaded.has(home) || others.includes(home))),
    );
  }

  get declaredNames(): string[] {
    return [...this.homes.keys()];
  }

  get declaredTypes(): string[] {
    return [...new Set(this.outline.types.filter(({ file }) => this.scores.has(file)).map(({ name }) => name))];
  }

  /** The types and values that questions ask students to write. */
  get askedNames(): Wanted[] {
    const { types, markedNames } = this.roles;
    return [...types.map(({ name }) => this.wantedType(name)), ...markedNames.map((name) => this.wanted(name))];
  }

  get memberNames(): string[] {
    return this.outline.memberNames;
  }

  isSupport(name: string): boolean {
    return this.outline.supportScope.some(([other]) => other === name);
  }

  findProgram(file: string): string | undefined {
    return findFile(file, this.codeFiles);
  }

  wanted(name: string): Wanted {
    const { subjects } = this.roles;
    const { file: home, isDefault } = this.homes.get(name) ?? {};
    const aliases = [
      ...new Set(subjects.filter((subject) => subject.name === name).flatMap((subject) => subject.aliases)),
    ];
    const neighbours = new Set(
      subjects.map((subject) => subject.name).filter((other) => this.homes.get(other)?.file === home),
    );
    const isAlone = neighbours.size === 1 && neighbours.has(name);
    return { name, aliases, home, asDefault: isDefault ? 'any' : isAlone ? 'nameless' : undefined };
  }

  /** A type alias or interface. It has no `home` if the reference does not declare it. */
  wantedType(name: string): Wanted {
    const [found] = this.outline.types
      .filter((type) => type.name === name && this.scores.has(type.file))
      .sort(
        (a, b) => Number(b.isExported) - Number(a.isExported) || this.scores.get(b.file)! - this.scores.get(a.file)!,
      );
    const aliases = this.roles.types.flatMap((type) => (type.name === name ? type.aliases : []));
    return { name, aliases: [...new Set(aliases)], home: found?.file, isType: true };
  }

  /** The solution, generators, checkers, suites and planted bugs, with all that they import but for support files. */
  secretFiles(): Set<string> {
    const { markedNames, helperNames, bugFiles } = this.roles;
    const { reference, support } = this.assignment;
    const ofInstructor = this.codeFiles.filter((file) => !this.scores.has(file) || this.countIn(file, helperNames) > 0);
    // A question may misspell its subject. The file that most likely holds that subject is secret all the same.
    const isMisspelt = markedNames.some((name) => !this.homes.has(name));
    const likeliest = [...this.scores].sort(([, a], [, b]) => b - a).slice(0, isMisspelt ? 1 : 0);
    return withImportedFiles(
      [...this.testedFiles, ...ofInstructor, ...likeliest.map(([file]) => file), ...bugFiles],
      reference.filter(({ path }) => !support.includes(path)),
    );
  }

  private get codeFiles(): string[] {
    return this.outline.loads.map(([file]) => file);
  }

  /** How many of these names a file declares. */
  private countIn(file: string, names: string[]): number {
    return this.outline.declarations.filter((other) => other.file === file && names.includes(other.name)).length;
  }

  private scoreOf(file: string): number {
    const marked = this.countIn(file, this.roles.markedNames);
    const hasHelpers = this.countIn(file, this.roles.helperNames) > 0;
    const isNamedSo = withoutExtension(baseName(file)) === this.assignment.name;
    return 1_000 * marked + (isNamedSo ? 500 : 0) - (hasHelpers ? 100 : 0) - file.split('/').length;
  }

  /** An export keeps its own name in the scope. If another file's declaration has that name, it becomes `file#name`. */
  private withScopeNames({ file, exports }: Surface): Surface {
    const inScope = (wanted: Wanted): Wanted => {
      const known = this.wanted(wanted.name);
      if (known.home === wanted.home) return { ...known, aliases: [...new Set([...known.aliases, ...wanted.aliases])] };
      return {
        ...wanted,
        name: wanted.name.includes('#') ? wanted.name : `${wanted.home}#${wanted.name}`,
        aliases: [wanted.name, ...wanted.aliases],
      };
    };
    return { file, exports: exports.map(([name, wanted]) => [name, inScope(wanted)]) };
  }
}
