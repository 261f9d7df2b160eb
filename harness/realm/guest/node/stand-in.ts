/**
 * Takes the place of a module that is not allowed. Any name can be imported from it, so an import that is never used
 * costs nothing. Calling a part of it, or turning one into text or a number, throws.
 */
export function standIn(refuse: () => never): unknown {
  return new Proxy(function () {}, {
    get(target, key) {
      if (key === '__esModule') return true;
      if (key === 'prototype') return target.prototype;
      if (key === Symbol.toPrimitive || key === Symbol.iterator || key === Symbol.asyncIterator) return refuse;
      // With a `then`, `await import()` would take the module for a promise.
      return key === 'then' || typeof key === 'symbol' ? undefined : standIn(refuse);
    },
    apply: refuse,
    construct: refuse,
  });
}
