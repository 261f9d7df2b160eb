import type { Question, StudentTestsQuestion, Subject, TestedQuestion } from '../model/spec.js';
import { readCompare } from './read-compare.js';
import { readRules } from './read-rules.js';
import { readTest } from './read-test.js';
import { innerPath, type ReferenceFolder } from './reference-folder.js';
import { defined, type QuestionJson } from './spec-json.js';
import type { JsonNode } from './json-node.js';
import { quote, quoteAll } from './wording.js';

type Body<Kind extends Question> = Omit<Kind, 'id' | 'prompt' | 'marks' | 'place' | 'lines'>;

const SUBJECT_FIELDS = ['function', 'class', 'program'] as const;
const TESTED_FIELDS = ['tests', 'setup', 'observe', 'compare', 'chance', 'uses', 'rules', 'drop'] as const;

export function readQuestion(id: string, spot: JsonNode<QuestionJson>, folder: ReferenceFolder): Question {
  const { prompt = '', marks = 1, manual } = spot.value;
  const base = { id, prompt, marks, place: { file: spot.place.file }, lines: Object.fromEntries(linesOf(spot)) };
  const studentTests = spot.optional('studentTests');
  if (manual) {
    spot.refuse(
      [...TESTED_FIELDS, 'studentTests', 'bugs'],
      'does not go with "manual". Give it a question of its own.',
    );
    return { ...base, kind: 'manual' };
  }
  if (studentTests) return { ...base, ...readStudentTests(spot, studentTests, folder) };
  return { ...base, ...readTested(spot, folder) };
}

function linesOf(spot: JsonNode<unknown>, prefix = ''): [path: string, line: number][] {
  return spot.members().flatMap(([key, member]) => {
    const path = `${prefix}${String(key)}`;
    return [[path, member.line], ...(Array.isArray(member.value) ? [] : linesOf(member, `${path}.`))];
  });
}

function readStudentTests(
  spot: JsonNode<QuestionJson>,
  file: JsonNode<string>,
  folder: ReferenceFolder,
): Body<StudentTestsQuestion> {
  const { bugs, limits = {}, allOrNothing } = spot.value;
  spot.refuse(TESTED_FIELDS, 'does not go with "studentTests". Give it a question of its own.');
  if (allOrNothing) spot.refuse(['allOrNothing'], 'does not go with "studentTests", which earn a share. Remove it.');
  const entries = typeof bugs === 'string' ? [spot.at('bugs') as JsonNode<string>] : spot.itemsOf('bugs');
  return defined({
    kind: 'student-tests',
    file: innerPath(file, 'a submission') ?? file.value,
    bugs: bugs === undefined ? undefined : [...new Set(entries.flatMap((entry) => folder.expand(entry)))],
    limits,
  });
}

function readTested(spot: JsonNode<QuestionJson>, folder: ReferenceFolder): Body<TestedQuestion> {
  const { allOrNothing = true, setup, observe = [], chance = false, uses = [], limits = {} } = spot.value;
  const subject = readSubject(spot, folder);
  const question: Body<TestedQuestion> = defined({
    kind: 'tested',
    subject,
    tests: spot.itemsOf('tests').map((test) => readTest(test, subject?.kind, folder)),
    allOrNothing,
    setup,
    observe,
    compare: readCompare(spot.optional('compare')),
    chance,
    uses,
    rules: readRules(spot.optional('rules')),
    limits,
    counterexample: spot.value.counterexample ?? true,
    drop: spot.value.drop,
  });
  if (spot.isWhole) checkNothingIsMissing(spot, question);
  checkFieldsAgree(spot, question);
  return question;
}

function readSubject(spot: JsonNode<QuestionJson>, folder: ReferenceFolder): Subject | undefined {
  const [kind, ...others] = spot.present(SUBJECT_FIELDS);
  spot.refuse(others, `does not go with "${kind}". A question has one subject.`);
  const name = kind && spot.optional(kind);
  if (!name) return undefined;
  if (kind === 'program') return { kind, file: folder.file(name) ?? name.value };
  return { kind, name: name.value, aliases: spot.value.aliases ?? [] };
}

function checkNothingIsMissing(spot: JsonNode<QuestionJson>, { subject, tests }: Body<TestedQuestion>): void {
  if (spot.value.bugs !== undefined && tests.length === 0) {
    return spot.at('bugs').report('"bugs" needs "studentTests", the name of the suite that students hand in.');
  }
  const needsSubject = spot.itemsOf('tests').some((test) => test.isWhole && test.value.suite === undefined);
  if (!subject && (needsSubject || tests.length === 0)) {
    spot.report(`The question does not say what it marks. Add ${quoteAll(SUBJECT_FIELDS, 'or')}, with its name.`);
  }
  if (tests.length === 0) spot.report('The question has no "tests". Add some, such as "tests": [{"args": [1, 2]}].');
}

function checkFieldsAgree(
  spot: JsonNode<QuestionJson>,
  { subject, tests, allOrNothing, observe }: Body<TestedQuestion>,
): void {
  if (tests.length > 0) spot.refuse(['bugs'], 'belongs to a "studentTests" question. Give it a question of its own.');
  if (!allOrNothing && tests.length > 0 && tests.every(({ weight }) => weight === 0)) {
    spot.at('tests').report('Every "weight" is 0, so no mark can be earned. Give one test a weight above 0.');
  }
  const returnsValues = subject?.kind !== 'program' && tests.some(({ kind }) => kind !== 'suite');
  if (spot.value.compare?.fresh && tests.length > 0 && !returnsValues) {
    spot
      .optional('compare')
      ?.refuse(['fresh'], 'is about a returned value, and no test of this question has one. Remove it.');
  }
  for (const condition of spot
    .itemsOf('drop')
    .filter(({ value, isWhole }) => isWhole && Object.keys(value).length === 0)) {
    condition.report('This condition is empty, so it would drop every input. Fill it in or remove it.');
  }
  if (!subject) return;
  if (subject.kind !== 'class' && observe.length > 0) {
    spot.refuse(['observe'], `reads the members of a class, and this question marks a ${subject.kind}. Remove it.`);
  }
  if (subject.kind === 'program')
    return spot.refuse(['aliases'], 'renames a function or class, not a program. Remove it.');
  const ownNames = new Set([subject.name, ...subject.aliases]);
  for (const used of spot.itemsOf('uses').filter(({ value }) => ownNames.has(value))) {
    used.report(
      `${quote(used.value)} is what this question marks, so every student would pass. Take it out of "uses".`,
    );
  }
}
