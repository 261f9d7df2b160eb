// Runs a student's code on their own call or input. Only the student's code and the support files are loaded.
import { randomInt } from 'node:crypto';
import { badEnding, showError } from '../../judge/endings.js';
import { changedFiles } from '../../judge/output.js';
import type { Case } from '../../model/case.js';
import type { CustomInput, CustomRun } from '../../model/custom-run.js';
import type { Observation, Outcome } from '../../model/observation.js';
import type { PlannedCase, TestedPlan } from '../../model/plan.js';
import type { CompiledModule, Scope } from '../../model/program.js';
import { cutText, showAction, showCall, showValue } from '../../model/show.js';
import { isKind } from '../../model/value.js';
import { LEAST_STEPS, stepsFor } from '../budgets.js';
import type { SubmissionRun } from '../plan-runtime.js';
import { casesOf, snippetsFor } from './question-run.js';
import { skipNote } from './result.js';
import { Runner } from './runner.js';

const MOST_SHOWN = 20_000;

function firstExample(question: TestedPlan): PlannedCase | undefined {
  const examples = casesOf({ tests: question.tests.filter(({ example }) => example) });
  return examples.find(({ input }) => input.call.kind !== 'suite');
}

/** The first example, for the student to start from. */
export function suggestInput(question: TestedPlan): CustomInput {
  const example = firstExample(question);
  const stdin = example?.input.stdin ?? '';
  if (question.subject?.kind === 'program') return { stdin };
  return { code: example ? exampleCode(question, example) : '', stdin };
}

const returnsNothing = (outcome?: Outcome): boolean =>
  outcome?.kind === 'returned' && isKind(outcome.value, 'undefined');

/** Only the value of the last expression is shown, so the code prints whatever else the example looks at. */
function exampleCode({ subject, observe }: TestedPlan, { input: { call }, expected }: PlannedCase): string {
  if (call.kind === 'class') {
    const steps = call.actions.map((action, index) => {
      if (action.kind === 'wait') return `await new Promise((resolve) => setTimeout(resolve, ${action.ms}));`;
      const moment = expected.moments?.[index + 1];
      const expression = `${moment?.isPromise ? 'await ' : ''}${showAction(subject, action)}`;
      return returnsNothing(moment?.outcome) ? `${expression};` : `console.log(${expression});`;
    });
    const members = observe.map((member) => `console.log(${showAction(subject, { kind: 'get', member })});`);
    return [showCall(subject, { ...call, actions: [] }), ...steps, ...members].join('\n');
  }
  if (
    call.kind !== 'function' ||
    subject?.kind !== 'function' ||
    !expected.argsAfter ||
    !returnsNothing(expected.outcome)
  )
    return showCall(subject, call);
  const names = call.args.map((arg, index) =>
    typeof arg === 'object' && arg !== null ? `arg${index + 1}` : undefined,
  );
  return [
    ...call.args.flatMap((arg, index) => (names[index] ? `const ${names[index]} = ${showValue(arg)};` : [])),
    `${subject.name}(${call.args.map((arg, index) => names[index] ?? showValue(arg)).join(', ')});`,
    `console.log(${names.filter(Boolean).join(', ')});`,
  ].join('\n');
}

/** A student may call any top-level name of their own, and not only those that the assignment asks for. */
function topLevelNames(modules: CompiledModule[]): Scope {
  return modules.flatMap(({ path, names }) =>
    names.map((name): Scope[number] => [name, [{ module: path, via: 'local', name }]]),
  );
}

export async function runCustom(
  question: TestedPlan,
  { runtime, sandbox, compiled, analysisOf }: SubmissionRun,
  { code = '', stdin }: CustomInput,
): Promise<CustomRun> {
  const analysis = analysisOf(question.need);
  const syntaxErrors = compiled.diagnostics.filter(({ kind }) => kind === 'syntax');
  const notRun = (failure: CustomRun['failure']): CustomRun => ({ printed: '', written: [], failure, diagnostics: [] });
  const blocking = analysis.obstacles.syntaxError ?? analysis.nearbyError;
  if (blocking) return notRun({ message: `Your code has a syntax error: ${blocking.message}`, place: blocking.place });

  const isProgram = code.trim() === '';
  const program = isProgram ? (analysis.program ?? analysis.place?.file ?? compiled.modules[0]?.path) : undefined;
  if (isProgram && program === undefined) return notRun(analysis.absent ?? { message: 'There is no code to run.' });
  // These snippets are not the question's shared ones, which would keep every student's call for as long as the plan.
  const snippets = snippetsFor(runtime, question.snippets);
  const [invalid] = isProgram ? [] : await snippets.compile([{ kind: 'code', source: code }]);
  if (invalid) return notRun({ message: invalid });

  const found = [...compiled.scope, ...analysis.scope].filter(([, bindings]) => bindings.length > 0);
  const runner = new Runner(
    sandbox,
    { modules: compiled.modules, scope: [...found, ...topLevelNames(compiled.modules)], program },
    {
      compiledReference: runtime.compiledReference,
      question: { ...question, subject: undefined, view: undefined },
      snippets,
    },
    { comparesOutput: true },
  );
  const example = firstExample(question);
  const steps = example ? stepsFor(question, example.expected) : (question.limits.steps ?? LEAST_STEPS);
  const input: Case = {
    call: isProgram ? { kind: 'program' } : { kind: 'code', code },
    stdin: stdin === '' || stdin.endsWith('\n') ? stdin : `${stdin}\n`,
    files: example?.input.files,
    seed: randomInt(2 ** 31),
  };
  const [seen] = await runner.observe([{ input, steps }]);
  const diagnostics = [...syntaxErrors, ...runner.skipped().map(skipNote)];
  return { ...described(question, input, seen!, steps), diagnostics };
}

function described(
  question: TestedPlan,
  input: Case,
  seen: Observation,
  steps: number,
): Omit<CustomRun, 'diagnostics'> {
  const { outcome } = seen;
  const effects = {
    printed: cutText(seen.printed, MOST_SHOWN),
    written: [...changedFiles(input.files, seen)].flatMap(([path, text]) =>
      text === null ? [] : { path, text: cutText(text, MOST_SHOWN) },
    ),
  };
  if (outcome.kind === 'out-of-input' || (outcome.kind === 'returned' && seen.ranOutOfInput)) {
    const message = 'Your code asked for more input than you gave it.';
    const place = outcome.kind === 'out-of-input' ? outcome.place : undefined;
    return { ...effects, failure: { message, place, hint: 'Under Input, write one line for each answer.' } };
  }
  if (outcome.kind === 'returned') {
    const isWorthShowing = input.call.kind === 'code' && !(returnsNothing(outcome) && seen.printed);
    return { ...effects, value: isWorthShowing ? showValue(outcome.value) : undefined };
  }
  // Nothing is expected of a custom run, so an error that the code throws on purpose may be what the student wants.
  if (outcome.kind === 'threw' && outcome.error.origin === 'code') {
    const { error } = outcome;
    return { ...effects, failure: { message: `Your code threw an error. ${showError(error)}`, place: error.place } };
  }
  const { message, hint, place } = badEnding(outcome, { ...question, limits: { ...question.limits, steps } });
  return { ...effects, failure: { message, hint, place } };
}
