// Makes an assignment of a CodeRunner question bank. A question that cannot be marked as it is becomes a draft.
import { joinWords } from '../../../course/wording.js';
import type { LocalEngine } from '../../../engine/local-engine.js';
import { groupBy } from '../../../model/group-by.js';
import { describeProblem } from '../../../model/problem.js';
import { counted } from '../../../model/show.js';
import type { SourceFile } from '../../../model/submission.js';
import { idGiver } from '../../names.js';
import { type JsonObject, newSettings, specText } from '../../spec-text.js';
import { type Files, filesOf } from '../../write-files.js';
import type { DraftedAssignment, Target } from '../draft.js';
import { createDryRun } from '../refine.js';
import { convert, type Converted, fieldsOf, testOf, whyNotConverted } from './convert.js';
import { type BankQuestion, readBank } from './read-bank.js';

interface Imported extends Converted {
  id: string;
  source: BankQuestion;
}

const STARTER_FOLDER = 'starter';

const specOf = ({ fields, tests, addedTests }: Converted): JsonObject => ({
  ...fields,
  tests: [...tests, ...addedTests],
});

const supportOf = (questions: Converted[]): SourceFile[] => [
  ...new Map(questions.flatMap(({ support }) => support).map((file) => [file.path, file])).values(),
];

/** In CodeRunner each question stands alone. Here they share one folder, in which a name must mean one thing. */
function clashOf(next: Converted, earlier: Imported[]): string | undefined {
  const filesIn = ({ solution, support }: Converted): SourceFile[] => [solution, ...support];
  for (const other of earlier) {
    const name =
      [...next.used, ...other.used].find((one) => next.declared.includes(one) && other.declared.includes(one)) ??
      filesIn(next).find(({ path, text }) => filesIn(other).some((file) => file.path === path && file.text !== text))
        ?.path;
    if (name)
      return `${other.id} has its own ${name} too. Rename one, or import this question into another assignment.`;
  }
  return undefined;
}

/** Runs the sample answer on the tests. Gives the question as it validates, or else why it does not. */
async function tried(
  engine: LocalEngine,
  target: Target,
  question: Imported,
  common: JsonObject,
): Promise<Imported | string> {
  const settings = { ...common, support: question.support.map(({ path }) => path) };
  const dryRun = createDryRun(engine, { ...target, files: [question.solution, ...question.support], settings });
  const result = await dryRun(new Map([[question.id, specOf(question)]]));
  const [problem] = Array.isArray(result) ? result : result.warnings.filter(({ isSerious }) => isSerious);
  if (!problem) return question;
  if (question.addedTests.length > 0) return tried(engine, target, { ...question, addedTests: [] }, common);
  return problem.place?.file.startsWith('questions/') ? problem.message : describeProblem(problem);
}

/** A draft keeps all of a question's texts, each in a file of its own. */
function draftFiles(id: string, question: BankQuestion): Files {
  const { tests, answer, starter, template, files } = question;
  const texts = Object.entries({ 'sample-answer.txt': answer, 'starter.txt': starter, 'template.txt': template });
  return Object.fromEntries([
    [`${id}.json`, specText({ ...fieldsOf(question), tests: tests.map(testOf) })],
    ...texts.filter(([, text]) => text.trim() !== '').map(([name, text]) => [`${id}/${name}`, text] as const),
    ...files.map(({ name, bytes }) => [`${id}/support/${name}`, bytes] as const),
  ]);
}

/** An assignment has one regime, so the most common is taken. */
function penaltiesOf(questions: Imported[], notices: string[]): JsonObject {
  const [first, ...others] = [...groupBy(questions, ({ source }) => source.penalties)].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  for (const [regime, some] of others)
    notices.push(
      `The penalties "${regime}" of ${some.map(({ id }) => id).join(', ')} are left out. The assignment has "${first![0]}".`,
    );
  return first ? { penalties: first[0] } : {};
}

/** A starter replaces all the stubs, so a question without one gets a file too. */
function startersOf(questions: Imported[]): SourceFile[] {
  if (questions.every(({ source }) => source.starter.trim() === '')) return [];
  return questions.map(({ source, solution }) => ({
    path: `${STARTER_FOLDER}/${solution.path}`,
    text: `${source.starter.trimEnd() || '// Write your answer here.'}\n`,
  }));
}

function noticesFor({ id, source, addedTests }: Imported): string[] {
  const forPrecheck = source.tests.filter(({ isForPrecheckOnly }) => isForPrecheckOnly).length;
  const leftOut = [
    ...source.leftOut,
    ...(forPrecheck > 0 ? [`${counted(forPrecheck, 'test')} for Precheck alone`] : []),
  ];
  const counts = source.allOrNothing
    ? 'Remove it if the prompt does not fix the answer for such inputs.'
    : 'Give it a "weight" to make it count.';
  return [
    ...(leftOut.length > 0 ? [`${id} comes without ${joinWords(leftOut, 'and')}.`] : []),
    ...(addedTests.length > 0 ? [`${id} also has a random test, with inputs like those of its calls. ${counts}`] : []),
  ];
}

/** Puts the questions into one assignment. Each has been tried alone, so what fails now is rare, and is only named. */
async function joined(
  engine: LocalEngine,
  target: Target,
  questions: Imported[],
  common: JsonObject,
  notices: string[],
): Promise<Pick<DraftedAssignment, 'reference' | 'settings' | 'specs'>> {
  const [support, starters] = [supportOf(questions), startersOf(questions)];
  const files = [...questions.map(({ solution }) => solution), ...support, ...starters];
  const settings = {
    ...common,
    ...penaltiesOf(questions, notices),
    ...(support.length > 0 && { support: support.map(({ path }) => path) }),
    ...(starters.length > 0 && { starter: STARTER_FOLDER }),
  };
  const specs = new Map(questions.map((question) => [question.id, specOf(question)]));
  const result = specs.size > 0 ? await createDryRun(engine, { ...target, files, settings })(specs) : [];
  notices.push(...(Array.isArray(result) ? result : result.warnings).map(describeProblem));
  return { reference: filesOf(files), settings, specs };
}

export async function fromBank(engine: LocalEngine, target: Target, file: string): Promise<DraftedAssignment> {
  const { questions, notices } = await readBank(file);
  const common = newSettings();
  const idFor = idGiver();
  const kept: Imported[] = [];
  const drafts: Files = {};
  const importOne = async (id: string, source: BankQuestion): Promise<Imported | string> => {
    const converted = convert(id, source);
    return clashOf(converted, kept) ?? tried(engine, target, { ...converted, id, source }, common);
  };
  for (const source of questions) {
    const id = idFor(source.name);
    const outcome = whyNotConverted(source) ?? (await importOne(id, source));
    if (typeof outcome === 'string') {
      Object.assign(drafts, draftFiles(id, source));
      const rest = source.leftOut.length > 0 ? ` It comes without ${joinWords(source.leftOut, 'and')}.` : '';
      notices.push(`${id} is a draft, with the penalties "${source.penalties}". ${outcome}${rest}`);
    } else {
      kept.push(outcome);
      notices.push(...noticesFor(outcome));
    }
  }
  return { ...(await joined(engine, target, kept, common, notices)), drafts, notices };
}
