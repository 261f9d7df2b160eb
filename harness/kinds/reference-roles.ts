// Collects the names and files of the reference folder that an assignment's questions mention.
import type { ReferenceIndex, ReferenceRoles } from '../compile/reference-index.js';
import { nearest } from '../model/nearest.js';
import type { Place, Problem } from '../model/problem.js';
import type { Assignment, TestedQuestion } from '../model/spec.js';
import type { SourceFile } from '../model/submission.js';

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

export function referenceRoles(assignment: Assignment): ReferenceRoles {
  const questions = testedQuestions(assignment);
  const subjects = questions.flatMap(({ subject }) => subject ?? []);
  return {
    subjects: subjects.filter((subject) => subject.kind !== 'program'),
    markedNames: [...new Set(questions.flatMap(solutionMentions).map(({ name }) => name))],
    helperNames: questions.flatMap(helperMentions).map(({ name }) => name),
    programFiles: subjects.flatMap((subject) => (subject.kind === 'program' ? subject.file : [])),
    suiteFiles: questions.flatMap(({ tests }) => tests.flatMap((test) => (test.kind === 'suite' ? test.file : []))),
    bugFiles: assignment.questions.flatMap((one) => (one.kind === 'student-tests' ? (one.bugs ?? []) : [])),
  };
}

/** The files that are compiled as the reference. Support files, planted bugs and the `run` driver are left out. */
export function referenceSources(assignment: Assignment): SourceFile[] {
  const { bugFiles, programFiles } = referenceRoles(assignment);
  const drivers = Object.values(assignment.run ?? {}).filter((file) => !programFiles.includes(file));
  const apart = new Set([...assignment.support, ...bugFiles, ...drivers]);
  return assignment.reference.filter(({ path }) => !apart.has(path));
}

/** Reports each name that a question mentions and the reference folder lacks. */
export function unknownNames(question: TestedQuestion, index: ReferenceIndex, assignment: Assignment): Problem[] {
  const folder = `reference/${assignment.name}`;
  const unknown = ({ name, field, place }: Mention): Problem => {
    if (index.isSupport(name)) {
      return {
        place,
        message: `\`${name}\` is in a support file, which students are given. Move it to the solution, or name another ${field}.`,
      };
    }
    const close = nearest(name, index.declaredNames);
    const cure = close ? `Did you mean \`${close}\`?` : 'Declare it at the top level of a file there.';
    return { place, message: `"${field}" names \`${name}\`, but ${folder} has nothing of that name. ${cure}` };
  };
  const mentions = [
    ...solutionMentions(question),
    ...helperMentions(question).filter(({ name }) => !index.isSupport(name)),
  ];
  const problems = mentions.filter(({ name }) => !index.declaredNames.includes(name)).map(unknown);
  if (question.subject?.kind === 'program' && !index.findProgram(question.subject.file)) {
    const message = `${folder} has no program "${question.subject.file}" outside "support". Check the name.`;
    problems.push({ place: placeOf(question, 'program'), message });
  }
  return problems;
}
