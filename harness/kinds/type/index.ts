// A question whose answer is a type. Its tests are compiled with the student's type and with the reference's.
import { counted } from '../../model/show.js';
import type { QuestionKind } from '../kind.js';
import { codeBlock, codeSpan } from '../markdown.js';
import { showObservation } from './judge.js';
import { explainType, markTypes } from './mark.js';
import { parseType } from './parse.js';
import { prepareType } from './prepare.js';
import type { TypePlan, TypeQuestion } from './types.js';

function onlyExamples(question: TypePlan): TypePlan {
  const tests = question.tests.filter(({ example }) => example).map((test) => ({ ...test, display: 'show' as const }));
  return { ...question, tests, testsLeftOut: (question.testsLeftOut ?? 0) + question.tests.length - tests.length };
}

/** The paragraphs that show a question's examples in a kit's README. */
function instructionsFor({ tests, testsLeftOut }: TypePlan): string[] {
  const given = [...new Set(tests.map(({ source }) => source.given))].filter(Boolean);
  const examples = tests.map((test) => ({ code: test.source.text, result: showObservation(test, test.expected) }));
  const rows = examples.flatMap(({ code, result }) =>
    code.includes('\n') ? [] : `| ${codeSpan(code)} | ${codeSpan(result)} |`,
  );
  return [
    ...given.map((text) => codeBlock(text, 'ts')),
    ...(rows.length > 0 ? [['| Example | Result |', '|---|---|', ...rows].join('\n')] : []),
    ...examples.flatMap(({ code, result }) =>
      code.includes('\n') ? [codeBlock(code, 'ts'), `Result: ${codeSpan(result)}`] : [],
    ),
    ...(testsLeftOut ? [`Marking also runs ${counted(testsLeftOut, 'further test')}.`] : []),
  ];
}

export const typeKind: QuestionKind<TypeQuestion, TypePlan> = {
  name: 'type',
  field: 'type',
  parse: parseType,
  referenceRoles: ({ name, aliases }) => ({ types: [{ name, aliases }] }),
  prepare: prepareType,
  mark: markTypes,
  explain: explainType,
  examples: onlyExamples,
  namesToWrite: ({ subject, tests }) => [
    subject,
    ...tests.flatMap(({ source }) => source.names.filter(({ isType }) => !isType)),
  ],
  publicPart: async (questions) => ({
    questions: questions.map(onlyExamples).map((planned) => ({ planned, instructions: instructionsFor(planned) })),
  }),
};
