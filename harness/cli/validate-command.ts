import { validate, type Validation } from '../index.js';
import { plainText } from '../model/plain-text.js';
import { describeProblem } from '../model/problem.js';
import { counted } from '../model/show.js';
import { type Cli, EXIT, say, warn } from './command.js';

const DRAWN_SHOWN = 20;

function drawnText({ questions }: Validation): string[] {
  return questions.flatMap(({ id, randomTests }) =>
    randomTests.flatMap(({ name, domain, beyond, drawn }) => [
      `${id}: ${name}, ${counted(drawn.length, 'case')}`,
      ...domain.split('\n').map((line) => `  ${line}`),
      ...beyond.map((way) => `  Beyond the fixed tests: ${way}`),
      ...drawn.slice(0, DRAWN_SHOWN).map((line) => `    ${line}`),
      ...(drawn.length > DRAWN_SHOWN ? [`    … and ${drawn.length - DRAWN_SHOWN} more`] : []),
      '',
    ]),
  );
}

function report(validation: Validation, show: boolean): void {
  const { assignment, problems, warnings, questions } = validation;
  if (show && questions.length > 0) say(plainText(drawnText(validation).join('\n')));
  for (const problem of problems) warn(plainText(describeProblem(problem)));
  for (const { place, message } of warnings) say(plainText(describeProblem({ place, message: `Warning: ${message}` })));
  if (problems.length > 0) return warn(`✗ ${assignment}: ${counted(problems.length, 'problem')}`);
  const cases = questions.reduce((sum, question) => sum + question.cases, 0);
  const warned = warnings.length > 0 ? `, ${counted(warnings.length, 'warning')}` : '';
  say(`✓ ${assignment}: ${counted(questions.length, 'question')}, ${counted(cases, 'case')}${warned}`);
}

export function addValidateCommand(cli: Cli): void {
  cli.command(
    'validate [assignment]',
    'Check the questions and the reference',
    (command) =>
      command
        .positional('assignment', { type: 'string', describe: 'Default: all of them' })
        .option('show', {
          type: 'boolean',
          default: false,
          describe: "Print each random test's domain, how it goes beyond the fixed tests, and what it draws",
        })
        .example('$0 validate', 'Check every assignment')
        .example('$0 validate week-1 --show', 'Also see the inputs that the random tests draw'),
    async ({ course, assignment, show }) => {
      const validations = await validate({ course, assignment });
      for (const validation of validations) report(validation, show);
      if (validations.some(({ problems }) => problems.length > 0)) process.exitCode = EXIT.badInput;
    },
  );
}
