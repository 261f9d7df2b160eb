// Lists what a person could do on the reference's page now. Random tests draw their steps from this.
import { isButtonInput, isTickBox, isVisible } from './element-state.js';
import { CONTROLS, matchesOf } from './targets.js';

export type Control = { index: number } & (
  | { kind: 'button' | 'text' | 'other' }
  | { kind: 'number'; min: number; max: number }
  | { kind: 'choice'; options: string[] }
);

export interface OfferedControls {
  select: string;
  /** The visible and enabled elements that the selector matches. */
  controls: Control[];
  /** Whether all the matches read the same, as the buttons in the rows of a list do. */
  areAlike: boolean;
}

const labelOf = (element: Element): string =>
  [element.textContent.trim(), ...['id', 'type', 'name', 'value'].map((name) => element.getAttribute(name))].join();

function controlOf(element: Element, index: number, clicked: string[]): Control {
  if (element instanceof HTMLSelectElement) {
    const options = [...element.options].filter(({ disabled }) => !disabled).map(({ value }) => value);
    return { index, kind: options.length > 0 ? 'choice' : 'other', options };
  }
  if (element instanceof HTMLTextAreaElement) return { index, kind: 'text' };
  if (!(element instanceof HTMLInputElement) || isTickBox(element) || isButtonInput(element))
    return { index, kind: [CONTROLS, ...clicked].some((select) => element.matches(select)) ? 'button' : 'other' };
  if (!['number', 'range'].includes(element.type))
    return { index, kind: ['text', 'search', 'password'].includes(element.type) ? 'text' : 'other' };
  const min = Math.ceil(Number(element.min) || 0);
  return { index, kind: 'number', min, max: Math.max(min, Math.floor(Number(element.max) || min + 20)) };
}

/** `named` are the selectors that the question uses, and `clicked` those that its tests click. */
export function offeredControls(named: string[], clicked: string[]): OfferedControls[] {
  const byId = [...document.querySelectorAll(CONTROLS)]
    .filter((element) => element.id !== '' && !named.some((select) => element.matches(select)))
    .map(({ id }) => `#${CSS.escape(id)}`);
  return [...new Set([...named, ...byId])].map((select) => {
    const matches = matchesOf(select);
    const isUsable = (element: Element): boolean => isVisible(element) && !element.matches(':disabled, [readonly]');
    const controls = matches.flatMap((element, index) => (isUsable(element) ? controlOf(element, index, clicked) : []));
    return { select, controls, areAlike: new Set(matches.map((element) => labelOf(element))).size === 1 };
  });
}
