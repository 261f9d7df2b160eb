import { createInterface } from 'node:readline/promises';
import { disputeText, InputError, review, type ReviewOptions, settleDispute, type Settlement } from '../../index.js';
import { describeCondition, WHOLE_INPUT } from '../../model/dropped-inputs.js';
import { groupBy } from '../../model/group-by.js';
import { plainLine } from '../../model/plain-text.js';
import { cutText } from '../../model/show.js';
import { type Cli, say, TEXT_OPTION, warn } from '../command.js';
import { safeLines, section, someOf } from './words.js';

const OPTIONS = {
  question: { ...TEXT_OPTION, describe: "The question's id" },
  keep: { type: 'boolean', describe: 'The failures stand' },
  drop: { type: 'boolean', describe: 'Inputs of that kind are no longer drawn' },
  results: { ...TEXT_OPTION, describe: 'The folder of results.json', defaultDescription: 'reports/<assignment>' },
} as const;

const MOST_CONDITIONS_SHOWN = 10;
const CHOICES = ['drop', 'keep', 'skip'] as const;

function settlementText(question: string, { file, dropped }: Settlement): string {
  if (!dropped) return safeLines([`${question}: the failures stand. Wrote "keep" into ${file}.`]);
  const { conditions, casesDropped, cases, stillFailing } = dropped;
  const described = conditions.map((condition) => cutText(describeCondition(condition), 200));
  const notes = [
    `That drops ${casesDropped} of the ${cases} random cases that the class was marked on.`,
    conditions.some((condition) => WHOLE_INPUT in condition) &&
      'Some inputs fit no simple condition, and are listed one by one. Another seed may draw more like them. To prevent that, give the test a "where".',
    stillFailing.length > 0 && `These students also fail on inputs that stay: ${someOf(stillFailing)}`,
  ];
  return safeLines([
    `${question}: wrote "drop" into ${file}.`,
    ...section('An input is no longer drawn where:', described, MOST_CONDITIONS_SHOWN),
    '',
    ...notes.filter((note) => note !== false),
  ]);
}

/** Undefined if the input ends, as it does on Ctrl-D or Ctrl-C. */
async function askDecision(question: string): Promise<(typeof CHOICES)[number] | undefined> {
  say('\n  drop  Such inputs are not part of the task, so they are no longer drawn.');
  say('  keep  The students are wrong, so the failures stand.');
  say('  skip  Decide later. If the reference is wrong, skip, mend it and mark again.\n\n');
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  try {
    terminal.setPrompt(`${plainLine(question)}: drop, keep or skip? [d/k/s] `);
    terminal.prompt();
    for await (const line of terminal) {
      const typed = line.trim().toLowerCase();
      const choice = CHOICES.find((word) => typed !== '' && word.startsWith(typed));
      if (choice) return choice;
      terminal.prompt();
    }
    say('');
    return undefined;
  } finally {
    terminal.close();
  }
}

/** Shows each question's disputes, and at a terminal asks for a decision. Says whether the class should be marked again. */
async function reviewDisputes(options: ReviewOptions, only: string | undefined): Promise<boolean> {
  const { results, disputes, outdated } = await review(options);
  const asks = process.stdin.isTTY && process.stdout.isTTY;
  const chosen = disputes.filter(({ question }) => question === (only ?? question));
  if (only !== undefined && !results.questions.some(({ id }) => id === only)) {
    throw new InputError(`The results have no question "${only}". Leave --question out to see every dispute.`);
  }
  if (outdated.length > 0) say(safeLines([`Settled or changed since the class was marked: ${someOf(outdated)}`]));
  if (chosen.length === 0) say(safeLines([`${only ?? options.assignment} has no open dispute.`]));
  let hasChanged = outdated.length > 0;
  for (const [question, own] of groupBy(chosen, (dispute) => dispute.question)) {
    say(`\n${own.map((dispute) => disputeText(dispute, results, { commands: !asks })).join('\n\n')}`);
    const decision = asks ? await askDecision(question) : 'skip';
    if (decision === undefined) break;
    if (decision === 'skip') continue;
    try {
      say(settlementText(question, await settleDispute({ ...options, question, decision })));
      hasChanged = true;
    } catch (error) {
      // One question that cannot be settled should not hide the others.
      if (!(error instanceof InputError)) throw error;
      warn(safeLines(error.message.split('\n')));
    }
  }
  return hasChanged;
}

export function addReviewCommand(cli: Cli): void {
  cli.command(
    'review <assignment>',
    'Settle the random tests that much of the class fails',
    (command) =>
      command
        .positional('assignment', { type: 'string', demandOption: true })
        .options(OPTIONS)
        .example('$0 review lab-1', 'Go through the disputes')
        .example('$0 review lab-1 --question double --drop', 'Stop drawing the inputs in dispute')
        .example('$0 review lab-1 --question double --keep', 'Let the failures stand'),
    async ({ question, keep, drop, course, assignment, results }) => {
      const options = { course, assignment, results };
      if (keep && drop) throw new InputError('--keep and --drop are opposites. Give one of them.');
      if (keep || drop) {
        if (question === undefined)
          throw new InputError(`--${keep ? 'keep' : 'drop'} settles one question. Name it with --question.`);
        say(settlementText(question, await settleDispute({ ...options, question, decision: keep ? 'keep' : 'drop' })));
      } else if (!(await reviewDisputes(options, question))) return;
      say(safeLines(['', `Run "seedmark grade ${assignment}" to bring the marks up to date.`]));
    },
  );
}
