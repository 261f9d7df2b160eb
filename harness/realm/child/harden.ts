/**
 * Node itself can hand the realm an error of this process: a refused `import()`, or a stack overflow while it formats
 * a trace. From one, code reaches this process's built-ins. It cannot make functions with them, since code generation
 * is off. Frozen, they also give it nothing to lie in wait on.
 */
export function freezeBuiltIns(): void {
  const seen = new Set<unknown>();
  const freeze = (value: unknown): void => {
    if (value === null || (typeof value !== 'object' && typeof value !== 'function') || seen.has(value)) return;
    seen.add(value);
    Object.freeze(value);
    freeze(Object.getPrototypeOf(value));
    for (const { value: member, get, set } of Object.values(Object.getOwnPropertyDescriptors(value))) {
      // A method leads nowhere new, but a property planted on it, such as `call`, would be found first.
      if (typeof member === 'function' && !member.prototype) Object.freeze(member);
      else [member, get, set].forEach(freeze);
    }
  };
  const errors = [Error, TypeError, RangeError, SyntaxError];
  const iterators = [[][Symbol.iterator](), ''[Symbol.iterator](), ''.matchAll(/./g)];
  [Object, Function, Array, String, Number, Boolean, Symbol, BigInt, Promise, ...errors, ...iterators].forEach(freeze);
}
