// Finds the element of a step, and makes it ready for the mouse or the keyboard.
import type { Obstacle, Target } from '../types.js';
import { isButtonInput, isTickBox, isVisible } from './element-state.js';

export interface Point {
  x: number;
  y: number;
}

/** `revealAt` is where the mouse may make a hidden element appear. */
export type Aim = { point: Point } | { obstacle: Obstacle; revealAt?: Point };

export const CONTROLS = 'button, input, select, textarea, summary, [role=button]';

/** A person does not type into these inputs, but picks a value. */
const PICKED_TYPES = ['range', 'color', 'date', 'time', 'datetime-local', 'month', 'week'];

/** Where to try clicking, as shares of an element's width and height. */
const SHARES = [0.5, 0.1, 0.9];

/** One page hides what another removes, so hidden matches count only where there is no other. */
export function matchesOf(select: string): Element[] {
  const all = [...document.querySelectorAll(select)];
  const inVisibleParent = all.filter(({ parentElement }) => parentElement && isVisible(parentElement));
  return [all.filter(isVisible), inVisibleParent].find(({ length }) => length > 0) ?? all;
}

const find = ({ select, index = 0 }: Target): Element | undefined => matchesOf(select)[index];

/** A point where a click reaches the element. If it can, it avoids the controls inside the element. */
function pointOn(element: Element): Point | undefined {
  let onControl: Point | undefined;
  // An element has no size if all that it holds floats or is positioned. A click on that still reaches it.
  const contents = new Range();
  contents.selectNodeContents(element);
  for (const block of ['nearest', 'center'] as const) {
    element.scrollIntoView({ block, inline: block, behavior: 'instant' });
    const points = [...element.getClientRects(), ...contents.getClientRects()].flatMap(({ left, top, width, height }) =>
      SHARES.flatMap((down) => SHARES.map((across) => ({ x: left + across * width, y: top + down * height }))),
    );
    for (const point of points) {
      const hit = document.elementFromPoint(point.x, point.y);
      if (!hit || !element.contains(hit)) continue;
      const control = hit.closest(CONTROLS);
      if (!control || control.contains(element)) return point;
      onControl ??= point;
    }
  }
  return onControl;
}

export function aim(target: Target): Aim {
  const element = find(target);
  if (!element) return { obstacle: 'missing' };
  if (element.matches(':disabled')) return { obstacle: 'disabled' };
  for (const part of [element, ...(isTickBox(element) ? (element.labels ?? []) : [])]) {
    const point = pointOn(part);
    if (point) return { point };
  }
  const { width, height } = element.getBoundingClientRect();
  if (isVisible(element) && width * height > 0) return { obstacle: 'covered' };
  let around = element.parentElement;
  while (around && !isVisible(around)) around = around.parentElement;
  return { obstacle: 'hidden', revealAt: around ? pointOn(around) : undefined };
}

export function focus(target: Target): Obstacle | undefined {
  const element = find(target);
  if (!element) return 'missing';
  if (element.matches(':disabled')) return 'disabled';
  if (!element.checkVisibility({ visibilityProperty: true })) return 'hidden';
  (element as HTMLElement).focus();
  return undefined;
}

function pick(field: HTMLInputElement | HTMLSelectElement, value: string): undefined {
  if (field.value === value) return;
  field.value = value;
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
}

/** Picks the value where a person would. In a field for typing, it selects the old text and gives `type`. */
export function beginFilling(target: Target, text: string): Obstacle | 'type' | undefined {
  const obstacle = focus(target);
  if (obstacle) return obstacle;
  const field = find(target);
  if (field instanceof HTMLSelectElement) {
    const options = [...field.options].filter(({ disabled }) => !disabled);
    const option = options.find(({ value }) => value === text) ?? options.find(({ label }) => label === text);
    return option ? pick(field, option.value) : 'no-such-option';
  }
  if (!field || isTickBox(field) || isButtonInput(field)) return 'not-a-field';
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    if (field.readOnly) return 'disabled';
    if (field instanceof HTMLInputElement && PICKED_TYPES.includes(field.type)) return pick(field, text);
    field.select();
  } else if (field.matches(':read-write')) getSelection()?.selectAllChildren(field);
  else return 'not-a-field';
  return 'type';
}
