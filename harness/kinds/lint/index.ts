// A question that marks a submission's style, with the course's own ESLint and configuration.
import type { JsonNode } from '../../course/json-node.js';
import type { ReferenceFolder } from '../../course/reference-folder.js';
import type { QuestionJson } from '../../course/spec-json.js';
import { installedPackages } from '../../files/installed-packages.js';
import { importsOf, packageOf } from '../../model/imports.js';
import { counted } from '../../model/show.js';
import type { Assignment } from '../../model/spec.js';
import type { KitContext, OwnFields, PublicPart, QuestionKind } from '../kind.js';
import { codeSpan } from '../markdown.js';
import { referenceFolderOf } from '../project-files.js';
import { explainLint, markLint } from './mark.js';
import { filesForEslint, prepareLint } from './prepare.js';
import type { LintPlan, LintQuestion } from './types.js';

const FIELDS = ['$schema', 'lint', 'prompt', 'marks', 'bonus', 'perProblem'];

/** The packages that a configuration can need without importing them. */
const OF_ESLINT =
  /^(eslint|typescript|prettier|jiti|@typescript-eslint\/parser)$|(^|\/)eslint-(plugin|config|import-resolver)/;

function parse(json: JsonNode<QuestionJson>, folder: ReferenceFolder): OwnFields<LintQuestion> {
  const { marks = 1, perProblem = marks } = json.value;
  json.refuseAllBut(FIELDS, 'does not go with "lint". Give it a question of its own.');
  const config = folder.file(json.at('lint') as JsonNode<string>) ?? '';
  if (config && !/\.[cm]?[jt]s$|\.eslintrc/.test(config))
    json.at('lint').report('"lint" must name a configuration of ESLint, such as "eslint.config.js".');
  return { config, perProblem };
}

function toolPackages({ config }: LintQuestion, assignment: Assignment): Record<string, string> {
  const imported = filesForEslint(assignment, config)
    .flatMap(importsOf)
    .map(({ specifier }) => packageOf(specifier));
  const { versions } = installedPackages(referenceFolderOf(assignment));
  return Object.fromEntries([...versions].filter(([name]) => OF_ESLINT.test(name) || imported.includes(name)));
}

function instructionsFor({ setup, marks, perProblem }: LintPlan): string[] {
  const cost =
    perProblem < marks
      ? `Each error or warning costs ${counted(perProblem, 'mark')}.`
      : 'Any error or warning costs all the marks.';
  return [
    `ESLint checks your code with the rules in ${codeSpan(setup.config)}. ${cost} Comments such as \`eslint-disable\` have no effect.`,
  ];
}

/** Nothing of a lint question is hidden, so precheck gives the verdict of marking. */
async function publicPart(questions: LintPlan[], { assignment }: KitContext): Promise<PublicPart<LintPlan>> {
  const own = [...assignment.reference, ...(assignment.dotFiles ?? [])];
  const files = own.filter(
    (file) =>
      !assignment.support.includes(file.path) &&
      questions.some(({ setup }) => setup.files.some(({ path }) => path === file.path)),
  );
  return {
    questions: questions.map((question) => ({
      planned: { ...question, setup: { ...question.setup, packages: undefined } },
      instructions: instructionsFor(question),
    })),
    files,
  };
}

export const lintKind: QuestionKind<LintQuestion, LintPlan> = {
  name: 'lint',
  field: 'lint',
  skipsCompiler: true,
  toolPackages,
  parse,
  prepare: prepareLint,
  mark: markLint,
  explain: explainLint,
  examples: (question) => question,
  publicPart,
};
