// This runs in an isolated world. It shares the page's elements but none of its JavaScript objects, so a script cannot
// change what it reads except by changing the page.
import type { ElementState, Observed } from '../types.js';
import { offeredControls } from './controls.js';
import { stateOf } from './element-state.js';
import { aim, beginFilling, focus, matchesOf, type Point } from './targets.js';

/** Matches past this many are not read. */
const MOST_ELEMENTS = 2_000;

function read(observe: Observed[]): ElementState[][] {
  return observe.map((observed) =>
    [...document.querySelectorAll(observed.select)].slice(0, MOST_ELEMENTS).map((one) => stateOf(one, observed)),
  );
}

/** Takes every transition and animation to its end, and removes those that have none. Says whether any was running. */
function finishAnimations(): boolean {
  const running = document.getAnimations().filter(({ playState }) => playState === 'running');
  for (const animation of running) {
    const canEnd = Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate !== 0;
    if (canEnd) animation.finish();
    else animation.cancel();
  }
  return running.length > 0;
}

/** Waits for a frame of the real browser, in which it sends events such as `transitionend`. */
function nextFrame(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

function isSelector(select: string): boolean {
  try {
    document.querySelector(select);
    return true;
  } catch {
    return false;
  }
}

/** Scrolls to the element that a screenshot is about. A blinking caret would make two screenshots differ. */
function poseFor(select: string): Point {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('* { caret-color: transparent !important }');
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  scrollTo({ left: 0, top: 0, behavior: 'instant' });
  matchesOf(select)[0]?.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  return { x: scrollX, y: scrollY };
}

const reader = {
  read,
  aim,
  focus,
  beginFilling,
  offeredControls,
  finishAnimations,
  nextFrame,
  poseFor,
  validSelectors: (selectors: string[]): string[] => selectors.filter(isSelector),
  validProperties: (names: string[]): string[] => names.filter((name) => CSS.supports(name, 'inherit')),
};

export type PageReader = typeof reader;

Object.defineProperty(window, 'seedmarkReader', { value: reader });
