import { config } from './config.js';
import { askHost } from './host.js';
import { uncurry } from './primordials.js';

// The text must pass through no method that a solution could have replaced.
export const sourceText: (code: unknown) => string = uncurry(Function.prototype.toString);
const [startsWith, endsWith] = [uncurry(String.prototype.startsWith), uncurry(String.prototype.endsWith)];

export function isClass(code: unknown): boolean {
  const text = sourceText(code);
  return startsWith(text, 'class ') || startsWith(text, 'class{');
}

/** A function shows its text only if it is the solution's own. The reference's code, tests and the sandbox's code are hidden. */
export function hideSourceText(): void {
  Function.prototype.toString = {
    toString(this: () => void): string {
      const text = sourceText(this);
      if (!config.masksSolution && askHost((host) => host.isSolutionText(text))) return text;
      // Libraries tell classes from functions, and built-ins from others, by their text.
      if (endsWith(text, '{ [native code] }')) return `function ${this.name}() { [native code] }`;
      return isClass(this) ? 'class { }' : 'function () { [hidden code] }';
    },
  }.toString;
}
