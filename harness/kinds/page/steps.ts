// Reads the steps of a test, as a question or a generator writes them, and puts them into words.
import { didYouMean, quote, quoteAll } from '../../course/wording.js';
import { counted } from '../../model/show.js';
import type { Json } from '../../model/value.js';
import type { Step, Target } from './types.js';

const MOST_STEPS = 1_000;
const LONGEST_WAIT_MS = 7_200_000;

const FORMS = {
  click: '["click", "#selector"]',
  dblclick: '["dblclick", "#selector"]',
  hover: '["hover", "#selector"]',
  fill: '["fill", "#selector", "text"]',
  select: '["select", "#selector", "option"]',
  press: '["press", "Enter"] or ["press", "#selector", "Enter"]',
  reload: '["reload"]',
};

function stepOfList([action, ...rest]: Json[]): Step | undefined {
  // A number is as good as its text in a field.
  const args = rest.map((arg, at) => (at === 1 && typeof arg === 'number' ? String(arg) : arg));
  if (!args.every((arg) => typeof arg === 'string') || args[0] === '' || args.length > 2) return undefined;
  const [first, second] = args;
  if (first === undefined) return action === 'reload' ? { action } : undefined;
  const target = { select: first };
  if (action === 'press') return second === undefined ? { action, key: first } : { action, target, key: second };
  if (second !== undefined)
    return action === 'fill' || action === 'select' ? { action, target, text: second } : undefined;
  return action === 'click' || action === 'dblclick' || action === 'hover' ? { action, target } : undefined;
}

/** Gives the step, or a sentence that says what is wrong with it. */
export function readStep(json: Json): Step | string {
  const [action] = Array.isArray(json) ? json : [];
  if (Array.isArray(json) && typeof action === 'string' && action !== 'wait') {
    const [, form] = Object.entries(FORMS).find(([name]) => name === action) ?? [];
    if (form) return stepOfList(json) ?? `The step ${quote(json)} must have the form ${form}.`;
    const actions = Object.keys(FORMS);
    return `${quote(action)} is not a step. ${didYouMean(action, actions) ?? `Use ${quoteAll(actions, 'or')}.`}`;
  }
  const [[key, ms] = [], ...others] = typeof json === 'object' && json !== null ? Object.entries(json) : [];
  if (key === 'wait' && typeof ms === 'number' && ms >= 0 && others.length === 0) return { action: 'wait', ms };
  return `${quote(json)} is not a step. Write a list such as ${FORMS.click}, or {"wait": milliseconds}.`;
}

/** Says which limit the steps of one case pass, if any. */
export function excessOf(steps: Step[]): string | undefined {
  if (steps.length > MOST_STEPS) return `There are ${steps.length} steps, and the limit is ${MOST_STEPS}.`;
  const waited = steps.reduce((sum, step) => sum + (step.action === 'wait' ? step.ms : 0), 0);
  return waited > LONGEST_WAIT_MS ? `The steps wait for ${waited} ms in all, and the limit is two hours.` : undefined;
}

export function targetText({ select, index }: Target): string {
  return index ? `${select} (number ${index + 1})` : select;
}

export function stepText(step: Step): string {
  switch (step.action) {
    case 'click':
      return `Click ${targetText(step.target)}`;
    case 'dblclick':
      return `Double-click ${targetText(step.target)}`;
    case 'hover':
      return `Point at ${targetText(step.target)}`;
    case 'fill':
      return step.text === ''
        ? `Empty ${targetText(step.target)}`
        : `Type ${JSON.stringify(step.text)} into ${targetText(step.target)}`;
    case 'select':
      return `Choose ${JSON.stringify(step.text)} in ${targetText(step.target)}`;
    case 'press':
      return `Press ${step.key === ' ' ? 'Space' : step.key}${step.target ? ` in ${targetText(step.target)}` : ''}`;
    case 'wait':
      return `Wait ${counted(step.ms / 1000, 'second')}`;
    case 'reload':
      return 'Reload the page';
  }
}

/** A report cuts a longer text at its end, and the last steps matter most. */
const MOST_LINES = 36;

/** The steps as a numbered list, after a line that opens the page. */
export function stepsText(page: string, steps: Step[]): string {
  const lines = steps.map((step, at) => `${at + 1}. ${stepText(step)}`);
  const perLine = Math.ceil(lines.length / MOST_LINES);
  const joined = lines.flatMap((_, at) => (at % perLine === 0 ? lines.slice(at, at + perLine).join('; ') : []));
  return [`Open ${page}`, ...joined].join('\n');
}
