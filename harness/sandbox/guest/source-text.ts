import { askHost } from './host.js';
import { uncurry } from './primordials.js';

/** A function shows its text only if it is the solution's own. Lent code, tests and the sandbox's do not. */
export function hideSourceText(): void {
  // The text must pass through no method that a solution could have replaced.
  const textOf = uncurry(Function.prototype.toString);
  const [startsWith, endsWith] = [uncurry(String.prototype.startsWith), uncurry(String.prototype.endsWith)];
  Function.prototype.toString = {
    toString(this: () => void): string {
      const text = textOf(this);
      if (askHost((host) => host.isSolutionText(text))) return text;
      // Libraries tell classes from functions, and built-ins from others, by their text.
      if (endsWith(text, '{ [native code] }')) return `function ${this.name}() { [native code] }`;
      return startsWith(text, 'class ') || startsWith(text, 'class{') ? 'class { }' : 'function () { [hidden code] }';
    },
  }.toString;
}
