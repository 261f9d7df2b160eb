// Works out which file of the reference folder plays which part.
import type { ReferenceOutline } from './reference.js';
import { nearest } from '../model/nearest.js';
import type { Wanted } from '../model/needs.js';
import type { Place, Problem } from '../model/problem.js';
import { baseName, findFile, withoutExtension } from '../model/resolve-import.js';
import type { Assignment, TestedQuestion } from '../model/spec.js';
import type { SourceFile } from '../model/submission.js';
import type { Surface } from '../model/suite.js';
import { isSuitePart, suiteFiles } from './suite-files.js';

type Declaration = ReferenceOutline['declarations'][number];

interface Mention {
  name: string;
  field: string;
  place: Place;
}

export function testedQuestions({ questions }: Assignment): TestedQuestion[] {
  return questions.filter((question) => question.kind === 'tested');
}

export function placeOf({ place, lines }: TestedQuestion, field: string): Place {
  return { ...place, line: lines[field] ?? place.line };
}

/** The words of a text that could be names in code. */
export function wordsIn(text: string): Set<string> {
  return new Set(text.match(/[\p{ID_Continue}$]+/gu));
}

/** The reference folder without what is not run as part of it: support files, planted bugs and the `run` driver. */
export function referenceSources({ reference, support, questions, run }: Assignment): SourceFile[] {
  const bugs = questions.flatMap((question) => (question.kind === 'student-tests' ? (question.bugs ?? []) : []));
  const programs = questions.flatMap((question) =>
    question.kind === 'tested' && question.subject?.kind === 'program' ? question.subject.file : [],
  );
  const drivers = Object.values(run ?? {}).filter((file) => !programs.includes(file));
  const apart = new Set([...support, ...bugs, ...drivers]);
  return reference.filter(({ path }) => !apart.has(path));
}

/** The names that students write. */
function solutionMentions(question: TestedQuestion): Mention[] {
  const { subject } = question;
  const own = subject && subject.kind !== 'program' ? [{ name: subject.name, field: subject.kind }] : [];
  const used = question.uses.map((name) => ({ name, field: 'uses' }));
  return [...own, ...used].map((mention) => ({ ...mention, place: placeOf(question, mention.field) }));
}

/** The names that only the instructor writes. */
function helperMentions(question: TestedQuestion): Mention[] {
  const comparing = (['view', 'checker'] as const).flatMap((field) => {
    const name = question.compare[field];
    return name === undefined ? [] : { name, field, place: placeOf(question, `compare.${field}`) };
  });
  const drawing = question.tests.flatMap((test) => {
    if (test.kind !== 'random') return [];
    const generator = test.source.kind === 'generator' ? [{ name: test.source.name, field: 'generator' }] : [];
    const where = test.where === undefined ? [] : [{ name: test.where, field: 'where' }];
    return [...generator, ...where].map((mention) => ({ ...mention, place: test.place }));
  });
  return [...comparing, ...drawing];
}

export class ReferenceIndex {
  readonly solutionFiles: string[];
  readonly solutionNames: Wanted[];
  /** Every top-level name of the reference folder. */
  readonly allNames: Wanted[];
  /** What suites can import from each file of the solution. */
  readonly surfaces: Surface[];
  private readonly homes = new Map<string, Declaration>();

  constructor(
    private readonly assignment: Assignment,
    private readonly outline: ReferenceOutline,
  ) {
    const questions = testedQuestions(assignment);
    const marked = new Set(questions.flatMap(solutionMentions).map(({ name }) => name));
    const helpers = new Set(questions.flatMap(helperMentions).map(({ name }) => name));
    const count = (file: string, names: Set<string>): number =>
      outline.declarations.filter((other) => other.file === file && names.has(other.name)).length;
    const files = outline.loads.map(([file]) => file).filter((file) => !isSuitePart(assignment, file));
    const standing = new Map(
      files.map((file) => [file, this.standingOf(file, count(file, marked), count(file, helpers))]),
    );
    const rank = ({ name, file, isExported }: Declaration): number =>
      (helpers.has(name) && !marked.has(name) ? -1 : 1) * (standing.get(file) ?? 0) + (isExported ? 0.5 : 0);
    for (const declaration of outline.declarations.filter(
      ({ name, file }) => files.includes(file) || helpers.has(name),
    )) {
      const best = this.homes.get(declaration.name);
      if (!best || rank(declaration) > rank(best)) this.homes.set(declaration.name, declaration);
    }

    const holdsSubject = [
      ...[...marked].flatMap((name) => this.homes.get(name)?.file ?? []),
      ...questions.flatMap((one) => this.programOf(one) ?? []),
    ];
    const importedBySuites = outline.loads
      .filter(([file]) => suiteFiles(assignment).includes(file))
      .flatMap(([, loaded]) => loaded);
    const loaded = new Set([...holdsSubject.flatMap((file) => this.loadedBy(file)), ...importedBySuites]);
    const others = files.filter((file) => count(file, helpers) === 0);
    this.solutionFiles = loaded.size > 0 ? files.filter((file) => loaded.has(file)) : others;
    this.surfaces = outline.surfaces
      .filter(({ file }) => this.solutionFiles.includes(file))
      .map((surface) => this.named(surface));
    const exported = this.surfaces.flatMap(({ exports }) => exports.map(([, wanted]) => wanted));
    this.allNames = [
      ...new Map(
        [...[...this.homes.keys()].map((name) => this.wanted(name)), ...exported].map((one) => [one.name, one]),
      ).values(),
    ];
    // A question's code may also call a file of the solution that no question is about.
    this.solutionNames = this.allNames.filter(
      ({ name, home = '' }) => marked.has(name) || (!helpers.has(name) && (loaded.has(home) || others.includes(home))),
    );
  }

  /** How likely a file is to be the solution's. */
  private standingOf(file: string, subjects: number, helpers: number): number {
    const isNamedSo = withoutExtension(baseName(file)) === this.assignment.name;
    return 1_000 * subjects + (isNamedSo ? 500 : 0) - (helpers > 0 ? 100 : 0) - file.split('/').length;
  }

  /** An export goes by its own name in the scope, unless another file's has that name there. */
  private named({ file, exports }: Surface): Surface {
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

  private loadedBy(file: string): string[] {
    return this.outline.loads.find(([other]) => other === file)?.[1] ?? [];
  }

  programOf({ subject }: TestedQuestion): string | undefined {
    return subject?.kind === 'program'
      ? findFile(
          subject.file,
          this.outline.loads.map(([file]) => file),
        )
      : undefined;
  }

  get memberNames(): string[] {
    return this.outline.memberNames;
  }

  isSupport(name: string): boolean {
    return this.outline.supportScope.some(([other]) => other === name);
  }

  wanted(name: string): Wanted {
    const subjects = testedQuestions(this.assignment).flatMap(({ subject }) =>
      subject && subject.kind !== 'program' ? subject : [],
    );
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

  /** The names that a question mentions and the reference folder lacks. */
  unknownNames(question: TestedQuestion): Problem[] {
    const folder = `reference/${this.assignment.name}`;
    const unknown = ({ name, field, place }: Mention): Problem => {
      if (this.isSupport(name)) {
        return {
          place,
          message: `\`${name}\` is in a support file, which students are given. Move it to the solution, or name another ${field}.`,
        };
      }
      const close = nearest(name, this.homes.keys());
      const cure = close ? `Did you mean \`${close}\`?` : 'Declare it at the top level of a file there.';
      return { place, message: `"${field}" names \`${name}\`, but ${folder} has nothing of that name. ${cure}` };
    };
    const mentions = [
      ...solutionMentions(question),
      ...helperMentions(question).filter(({ name }) => !this.isSupport(name)),
    ];
    const problems = mentions.filter(({ name }) => !this.homes.has(name)).map(unknown);
    if (question.subject?.kind === 'program' && !this.programOf(question)) {
      const message = `${folder} has no program "${question.subject.file}" outside "support". Check the name.`;
      problems.push({ place: placeOf(question, 'program'), message });
    }
    return problems;
  }
}
