// Draws a sequence of steps from what the reference's page offers after each one.
import { createDraw, type Draw } from '../../model/draw.js';
import type { Tab } from './browser/tab.js';
import type { Control, OfferedControls } from './in-page/controls.js';
import type { NextStep } from './run-case.js';
import type { PageQuestion, Step } from './types.js';

const LENGTH = { least: 4, most: 20 };
/** Each case gives each move one of these weights, so that some cases repeat one move many times. */
const WEIGHTS = [1, 1, 4, 16];
const WORDS = ['Ada', 'milk', 'Grace', 'red apple', 'tea', 'Lin', 'blue sky', 'bread'];
const USUAL_WAIT_MS = 1_000;
/** What these keys do depends on where the focus is, and two right pages may leave it in different places. */
const FOCUS_KEYS = /^(Enter|Space| |(Shift\+)?Tab)$/;

/** What the question's fixed tests and prompt say that a page is used with. */
export interface Vocabulary {
  named: string[];
  observed: string[];
  /** Every step of the fixed tests. A key that belongs to an element has that element as its target. */
  steps: Step[];
  /** The steps of the tests that students see. Only their texts are typed again. */
  shownSteps: Step[];
}

function withKeyTargets(steps: Step[]): Step[] {
  return steps.flatMap((step, at): Step[] => {
    if (step.action !== 'press' || step.target) return [step];
    const last = steps.slice(0, at).findLast(({ target }) => target);
    if (last?.action !== 'fill' && !FOCUS_KEYS.test(step.key)) return [step];
    return last ? [{ ...step, target: last.target }] : [];
  });
}

export function vocabularyOf({ tests, observe, prompt }: PageQuestion): Vocabulary {
  const fixed = tests.filter((test) => test.kind === 'fixed');
  const steps = fixed.flatMap((test) => withKeyTargets(test.steps));
  const observed = observe.map(({ select }) => select);
  const inPrompt = prompt.match(/(?<![\w#.])[#.][a-z][\w-]*/gi) ?? [];
  return {
    named: [...new Set([...steps.flatMap(({ target }) => target?.select ?? []), ...observed, ...inPrompt])],
    observed,
    steps,
    shownSteps: fixed.flatMap((test) => (test.display === 'show' ? test.steps : [])),
  };
}

const textsIn = (steps: Step[], select: string): string[] =>
  steps.flatMap((step) => (step.action === 'fill' && step.target.select === select ? step.text : []));

/** Texts like those that the fixed tests type into the field. */
function textsFor(select: string, control: Control, vocabulary: Vocabulary, draw: Draw): string[] {
  const samples = textsIn(vocabulary.steps, select);
  const numbers = samples.filter((text) => /^-?\d{1,9}$/.test(text)).map(Number);
  const isTyped = samples.length === 0 && control.kind === 'text';
  const range = samples.length === 0 && control.kind === 'number' ? [control.min, control.max] : numbers;
  return [
    ...textsIn(vocabulary.shownSteps, select),
    ...samples.filter((text) => text.trim() === ''),
    ...(range.length > 0 ? [0, 1].map(() => String(draw.int(Math.min(...range), Math.max(...range)))) : []),
    ...(isTyped || samples.some((text) => /^\p{L}[\p{L} ]+$/u.test(text)) ? draw.shuffle(WORDS).slice(0, 2) : []),
  ];
}

/** Steps that differ only in their details, under one name. A case draws a move, and then one of its steps. */
type Move = [name: string, steps: Step[]];

function movesOn({ select, controls, areAlike }: OfferedControls, vocabulary: Vocabulary, draw: Draw): Move[] {
  // Unlike elements may be in another order on a student's page, unless that order is observed.
  const usable =
    areAlike || vocabulary.observed.includes(select) ? controls : controls.filter(({ index }) => index === 0);
  if (usable.length === 0) return [];
  const control = draw.pick(usable);
  const target = control.index > 0 ? { select, index: control.index } : { select };
  const written = vocabulary.steps.filter((step) => step.target?.select === select);
  const entering: Step[] =
    control.kind === 'choice'
      ? control.options.map((text) => ({ action: 'select', target, text }))
      : textsFor(select, control, vocabulary, draw).map((text) => ({ action: 'fill', target, text }));
  const others = written.filter(({ action }) => ['dblclick', 'hover', 'press'].includes(action));
  return [
    [`click ${select}`, control.kind === 'button' ? [{ action: 'click', target }] : []],
    [`fill ${select}`, entering],
    [`other ${select}`, others.map((step) => ({ ...step, target }) as Step)],
  ];
}

async function movesNow(tab: Tab, vocabulary: Vocabulary, draw: Draw): Promise<Move[]> {
  const { named, steps } = vocabulary;
  const clicked = steps.flatMap((step) => (step.action === 'click' ? step.target.select : []));
  const offered = await tab.ask('offeredControls', named, clicked);
  const untargeted = (action: Step['action']): Step[] => steps.filter((step) => step.action === action && !step.target);
  const waits = untargeted('wait');
  if (waits.length === 0 && (await tab.hasTimers())) waits.push({ action: 'wait', ms: USUAL_WAIT_MS });
  const moves: Move[] = [
    ...offered.flatMap((one) => movesOn(one, vocabulary, draw)),
    ['wait', waits],
    ['press', untargeted('press')],
    ['reload', untargeted('reload')],
  ];
  return moves.filter(([, choices]) => choices.length > 0);
}

/** The same key gives the same steps, as long as the reference's page behaves the same. */
export function drawnSteps(vocabulary: Vocabulary, key: string): NextStep {
  const { draw } = createDraw({ kind: 'stream', key });
  const length = draw.int(LENGTH.least, LENGTH.most);
  const weights = new Map<string, number>();
  return async (tab, done) => {
    const moves = done.length < length ? await movesNow(tab, vocabulary, draw) : [];
    if (moves.length === 0) return undefined;
    for (const [name] of moves) if (!weights.has(name)) weights.set(name, draw.pick(WEIGHTS));
    const [, steps] = draw.pick(moves.flatMap((move) => Array<Move>(weights.get(move[0])!).fill(move)));
    return draw.pick(steps);
  };
}
