// Reads what a person sees of an element.
import type { ElementState, Observed } from '../types.js';

/** Text past this length is cut, so that a page cannot fill Seedmark's memory. */
const LONGEST_TEXT = 100_000;

type InputOf<Type> = HTMLInputElement & { type: Type };

const isInput = (element: Element, ...types: string[]): boolean =>
  element instanceof HTMLInputElement && types.includes(element.type);

export const isTickBox = (element: Element): element is InputOf<'checkbox' | 'radio'> =>
  isInput(element, 'checkbox', 'radio');

export const isButtonInput = (element: Element): element is InputOf<'button' | 'submit' | 'reset'> =>
  isInput(element, 'button', 'submit', 'reset');

export function isVisible(element: Element): boolean {
  if (element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return true;
  // These have no box of their own. A tick box is often hidden, and its label drawn in its place.
  const isDrawnByParent = element instanceof HTMLOptionElement || getComputedStyle(element).display === 'contents';
  const parent = element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  if (isDrawnByParent || (isTickBox(element) && element.checkVisibility())) return !!parent && isVisible(parent);
  return isTickBox(element) && [...(element.labels ?? [])].some(isVisible);
}

function drawnChildren(element: Element): Iterable<Node> {
  if (element instanceof HTMLSlotElement) return element.assignedNodes({ flatten: true });
  if (element instanceof HTMLDetailsElement && !element.open) return element.querySelectorAll(':scope > summary');
  if (element instanceof HTMLTextAreaElement || element instanceof HTMLCanvasElement) return [];
  return (element.shadowRoot ?? element).childNodes;
}

function visibleText(root: Element): Pick<ElementState, 'text' | 'isCaseStyled'> {
  let isCaseStyled: true | undefined;
  const textOf = (element: Element): string => {
    const { display, textTransform } = getComputedStyle(element);
    if (display === 'none') return '';
    const isShown = isVisible(element);
    if (isShown && textTransform !== 'none') isCaseStyled = true;
    const own = (text: string): string => (isShown ? text.replace(/\s+/g, ' ') : '');
    const parts = [...drawnChildren(element)].map((child) =>
      child instanceof Element ? textOf(child) : child instanceof Text ? own(child.data) : '',
    );
    const edge = /^(inline|contents)/.test(display) && !(element instanceof HTMLBRElement) ? '\t' : '\n';
    return edge + (isButtonInput(element) ? own(element.value) : parts.join('')) + edge;
  };
  const joined = (gap: string): string => (/^ +$/.test(gap) ? ' ' : /^\t+$/.test(gap) ? '\t' : '\n');
  const text = textOf(root).trim().replace(/\s+/g, joined).normalize().slice(0, LONGEST_TEXT);
  return text === '' ? {} : { text, isCaseStyled };
}

function valueOf(element: Element): string | undefined {
  if (isTickBox(element) || isButtonInput(element)) return undefined;
  const kinds = [HTMLInputElement, HTMLTextAreaElement, HTMLSelectElement, HTMLProgressElement, HTMLMeterElement];
  if (!kinds.some((kind) => element instanceof kind)) return undefined;
  return String((element as HTMLInputElement).value).slice(0, LONGEST_TEXT);
}

export function stateOf(element: Element, { style, ignore }: Observed): ElementState {
  const computed = getComputedStyle(element);
  const state: ElementState = {
    hidden: isVisible(element) ? undefined : true,
    ...visibleText(element),
    value: valueOf(element),
    checked: isTickBox(element) ? element.checked : undefined,
    disabled: element.matches(':disabled') || undefined,
    style: style.length > 0 ? Object.fromEntries(style.map((one) => [one, computed.getPropertyValue(one)])) : undefined,
  };
  for (const part of ignore) delete state[part];
  return state;
}
