// The names and files of the reference folder that a tested question mentions.
import type { ReferenceIndex, ReferenceRoles } from '../../compile/reference-index.js';
import { nearest } from '../../model/nearest.js';
import type { Place, Problem } from '../../model/problem.js';
import type { Assignment, TestedQuestion } from '../../model/spec.js';
import { placeOf } from './questions.js';

interface Mention {
  name: string;
  field: string;
  place: Place;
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

export function rolesOf(question: TestedQuestion): Partial<ReferenceRoles> {
  const { subject, tests } = question;
  return {
    subjects: subject && subject.kind !== 'program' ? [subject] : [],
    markedNames: solutionMentions(question).map(({ name }) => name),
    helperNames: helperMentions(question).map(({ name }) => name),
    programFiles: subject?.kind === 'program' ? [subject.file] : [],
    suiteFiles: tests.flatMap((test) => (test.kind === 'suite' ? test.file : [])),
  };
}
