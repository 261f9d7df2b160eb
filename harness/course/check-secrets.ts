import type { Place, Problem } from '../model/problem.js';
import type { Question } from '../model/spec.js';
import { quote } from './wording.js';

interface Secret {
  file: string;
  what: string;
  place: Place;
}

/** Students are given the support files, so none may be something that they are marked against. */
export function leakedSecrets(questions: Question[], support: string[]): Problem[] {
  const given = new Set(support);
  const leaked = questions.flatMap(secretsOf).filter(({ file }) => given.has(file));
  return leaked.map(({ file, what, place }) => ({
    place,
    message: `${quote(file)} is ${what}, but "support" in assignment.json hands it to students. Take it out of "support".`,
  }));
}

function secretsOf(question: Question): Secret[] {
  if (question.kind === 'manual') return [];
  if (question.kind === 'student-tests') {
    const place = { ...question.place, line: question.lines.bugs };
    return (question.bugs ?? []).map((file) => ({ file, what: 'a planted bug', place }));
  }
  return question.tests.flatMap((test) =>
    test.kind === 'suite' && !test.example && test.display !== 'show'
      ? [{ file: test.file, what: 'a hidden suite', place: test.place }]
      : [],
  );
}
