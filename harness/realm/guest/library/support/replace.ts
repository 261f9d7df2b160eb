/** Runs `work` while a property has another value. */
export function whileReplaced<Result>(target: object, key: PropertyKey, value: unknown, work: () => Result): Result {
  const original = Reflect.getOwnPropertyDescriptor(target, key);
  Reflect.defineProperty(target, key, { value, configurable: true, writable: true });
  try {
    return work();
  } finally {
    if (original) Reflect.defineProperty(target, key, original);
    else Reflect.deleteProperty(target, key);
  }
}
