import type { JsonNode } from '../../../course/json-node.js';
import type { ReferenceFolder } from '../../../course/reference-folder.js';
import { defined, type QuestionJson } from '../../../course/spec-json.js';
import { quote, quoteAll } from '../../../course/wording.js';
import { nearest } from '../../../model/nearest.js';
import type { Rules, Subject, TestedQuestion } from '../../../model/spec.js';
import type { OwnFields } from '../../kind.js';
import { readCompare } from './read-compare.js';
import { readTest } from './read-test.js';

const SUBJECT_FIELDS = ['function', 'class', 'program'] as const;
export const TESTED_FIELDS = [
  'page',
  'type',
  'lint',
  'perProblem',
  'tests',
  'setup',
  'observe',
  'compare',
  'chance',
  'uses',
  'rules',
  'drop',
] as const;

export function parseTested(json: JsonNode<QuestionJson>, folder: ReferenceFolder): OwnFields<TestedQuestion> {
  const { allOrNothing = true, setup, observe = [], chance = false, uses = [], limits = {} } = json.value;
  const subject = readSubject(json, folder);
  const question: OwnFields<TestedQuestion> = defined({
    subject,
    tests: json.itemsOf('tests').map((test) => readTest(test, subject?.kind, folder)),
    allOrNothing,
    setup,
    observe: observe.filter((member) => typeof member === 'string'),
    compare: readCompare(json.optional('compare')),
    chance,
    uses,
    rules: readRules(json.optional('rules')),
    limits,
    counterexample: json.value.counterexample ?? true,
    drop: json.value.drop,
  });
  for (const entry of json.itemsOf('observe').filter(({ value }) => typeof value !== 'string'))
    entry.report('This entry of "observe" needs a "page" question. For a class, give the name of a member.');
  if (json.isWhole) checkNothingIsMissing(json, question);
  checkFieldsAgree(json, question);
  return question;
}

function readSubject(json: JsonNode<QuestionJson>, folder: ReferenceFolder): Subject | undefined {
  const [kind, ...others] = json.present(SUBJECT_FIELDS);
  json.refuse(others, `does not go with "${kind}". A question has one subject.`);
  const name = kind && json.optional(kind);
  if (!name) return undefined;
  if (kind === 'program') return { kind, file: folder.file(name) ?? name.value };
  return { kind, name: name.value, aliases: json.value.aliases ?? [] };
}

function checkNothingIsMissing(json: JsonNode<QuestionJson>, { subject, tests }: OwnFields<TestedQuestion>): void {
  if (json.value.bugs !== undefined && tests.length === 0) {
    return json.at('bugs').report('"bugs" needs "studentTests", the name of the suite that students hand in.');
  }
  const needsSubject = json.itemsOf('tests').some((test) => test.isWhole && test.value.suite === undefined);
  if (!subject && (needsSubject || tests.length === 0)) {
    json.report(`The question does not say what it marks. Add ${quoteAll(SUBJECT_FIELDS, 'or')}, with its name.`);
  }
  if (tests.length === 0) json.report('The question has no "tests". Add some, such as "tests": [{"args": [1, 2]}].');
}

function checkFieldsAgree(
  json: JsonNode<QuestionJson>,
  { subject, tests, allOrNothing, observe }: OwnFields<TestedQuestion>,
): void {
  json.refuse(['perProblem'], 'belongs to a "lint" question. Give it a question of its own.');
  if (tests.length > 0) json.refuse(['bugs'], 'belongs to a "studentTests" question. Give it a question of its own.');
  if (!allOrNothing && tests.length > 0 && tests.every(({ weight }) => weight === 0)) {
    json.at('tests').report('Every "weight" is 0, so no mark can be earned. Give one test a weight above 0.');
  }
  const returnsValues = subject?.kind !== 'program' && tests.some(({ kind }) => kind !== 'suite');
  if (json.value.compare?.fresh && tests.length > 0 && !returnsValues) {
    json
      .optional('compare')
      ?.refuse(['fresh'], 'is about a returned value, and no test of this question has one. Remove it.');
  }
  for (const condition of json
    .itemsOf('drop')
    .filter(({ value, isWhole }) => isWhole && Object.keys(value).length === 0)) {
    condition.report('This condition is empty, so it would drop every input. Fill it in or remove it.');
  }
  if (!subject) return;
  if (subject.kind !== 'class' && observe.length > 0) {
    json.refuse(['observe'], `reads the members of a class, and this question marks a ${subject.kind}. Remove it.`);
  }
  if (subject.kind === 'program')
    return json.refuse(['aliases'], 'renames a function or class, not a program. Remove it.');
  const ownNames = new Set([subject.name, ...subject.aliases]);
  for (const used of json.itemsOf('uses').filter(({ value }) => ownNames.has(value))) {
    used.report(
      `${quote(used.value)} is what this question marks, so every student would pass. Take it out of "uses".`,
    );
  }
}

const CONSTRUCTS = ['loop', 'recursion', 'let', 'var', 'mutation', 'any-type'];

/** Taken as names, these words would match nothing, so the rule would never be broken, or always be. */
const COMMON_MISTAKES: [pattern: RegExp, construct: string][] = [
  [/^(loops?|((for|while|do)(.?loops?)?))$/i, 'loop'],
  [/^recursi(ve|ons?)$/i, 'recursion'],
];

function readRules(node: JsonNode<Partial<Rules>> | undefined): Rules | undefined {
  if (!node) return undefined;
  const { forbid = [], require = [] } = node.value;
  const forbidden = new Set(forbid);
  [...node.itemsOf('forbid'), ...node.itemsOf('require')].forEach(checkRule);
  for (const rule of node.itemsOf('require').filter(({ value }) => forbidden.has(value))) {
    rule.report(`${quote(rule.value)} is both forbidden and required. Remove one of them.`);
  }
  return { forbid, require };
}

function checkRule(node: JsonNode<string>): void {
  const rule = node.value;
  if (CONSTRUCTS.includes(rule)) return;
  // The other constructs look like real names, so typos of those are found later, from the reference's names.
  const meant =
    COMMON_MISTAKES.find(([pattern]) => pattern.test(rule))?.[1] ?? nearest(rule, ['recursion', 'any-type']);
  if (meant) {
    node.report(`${quote(rule)} is not a construct. Did you mean "${meant}"?`);
  } else if (!/^[\p{ID_Continue}$]+(\.[\p{ID_Continue}$]+)*$/u.test(rule)) {
    node.report(`${quote(rule)} is no rule. Give a bare name such as "sort", or ${quoteAll(CONSTRUCTS, 'or')}.`);
  }
}
