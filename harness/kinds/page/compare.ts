// Decides whether a student's page shows what the reference's does. These are pure functions.
import type { ElementPart, ElementState, Observed } from './types.js';

/** How one entry of `observe` differs. The two lists are the elements that were paired, in order. */
export interface PageDifference {
  observed: Observed;
  expected: ElementState[];
  got: ElementState[];
}

const isDigit = (character = ''): boolean => /\d/.test(character);

/** Each visible character of a text, with the gap before it. */
function charactersOf(text: string): { gap: string; character: string }[] {
  return [...text.matchAll(/([ \n\t]?)([^ \n\t])/gu)].map(([, gap = '', character = '']) => ({ gap, character }));
}

/**
 * Where an element starts or ends, a space is a matter of layout, so it may be there or not. The exception is a space
 * between two digits, which makes two numbers of one.
 */
export function isSameText(expected: string, got: string): boolean {
  if (expected === got) return true;
  const [wanted, shown] = [charactersOf(expected), charactersOf(got)];
  const matches = ({ gap, character }: (typeof wanted)[number], at: number): boolean => {
    if (shown[at]?.character !== character) return false;
    const gaps = [gap, shown[at].gap];
    if (!gaps.includes('') || gaps.includes('\t') || gaps[0] === gaps[1]) return true;
    return gaps.includes('\n') && !(isDigit(character) && isDigit(wanted[at - 1]?.character));
  };
  return wanted.length === shown.length && wanted.every(matches);
}

/** The first part in which two elements differ. A CSS property counts as a part. */
export function differingPart(
  expected: ElementState,
  got: ElementState,
): ElementPart | 'hidden' | { style: string } | undefined {
  const textOf = ({ text = '' }: ElementState): string =>
    expected.isCaseStyled || got.isCaseStyled ? text.toUpperCase() : text;
  // An element with nothing to show looks the same whether it is hidden or not.
  const showsSomething = (state: ElementState): boolean =>
    [state.text, state.value, state.checked, state.style].some((part) => part !== undefined);
  if (expected.hidden !== got.hidden && (showsSomething(expected) || showsSomething(got))) return 'hidden';
  if (expected.hidden && got.hidden) return undefined;
  if (!isSameText(textOf(expected), textOf(got))) return 'text';
  const part = (['value', 'checked', 'disabled'] as const).find((name) => expected[name] !== got[name]);
  const style = Object.keys(expected.style ?? {}).find((name) => expected.style?.[name] !== got.style?.[name]);
  return part ?? (style === undefined ? undefined : { style });
}

const areSame = (expected: ElementState[], got: ElementState[]): boolean =>
  expected.length === got.length && expected.every((one, at) => !differingPart(one, got[at]!));

export const visibleOf = (elements: ElementState[]): ElementState[] => elements.filter(({ hidden }) => !hidden);

/** Whether a selector names one element by its id. */
export const isById = (select: string): boolean => /^[\w-]*#[\w-]+$/.test(select);

/** One page may hide an element where another removes it, or leaves it blank. */
function differenceIn(observed: Observed, expected: ElementState[], got: ElementState[]): PageDifference | undefined {
  const visible = { expected: visibleOf(expected), got: visibleOf(got) };
  if (areSame(expected, got) || areSame(visible.expected, visible.got)) return undefined;
  const orHidden = (elements: ElementState[]): ElementState[] => (elements.length > 0 ? elements : [{ hidden: true }]);
  if (isById(observed.select) && areSame(orHidden(expected), orHidden(got))) return undefined;
  return { observed, ...(expected.length === got.length ? { expected, got } : visible) };
}

export function differencesOf(
  observe: Observed[],
  expected: ElementState[][],
  got: ElementState[][],
): PageDifference[] {
  return observe.flatMap((observed, at) => differenceIn(observed, expected[at] ?? [], got[at] ?? []) ?? []);
}
