import type { RealmRuntime } from '../runtime.js';
import { borrow, share } from './support/share.js';

type QuickCheck = (...args: unknown[]) => unknown;

const CHECKS = `ok fail equal notEqual strictEqual notStrictEqual deepEqual notDeepEqual deepStrictEqual
  notDeepStrictEqual throws doesNotThrow rejects doesNotReject ifError match doesNotMatch`.split(/\s+/);

const STRICT_NAMES: Record<string, string> = {
  equal: 'strictEqual',
  notEqual: 'notStrictEqual',
  deepEqual: 'deepStrictEqual',
  notDeepEqual: 'notDeepStrictEqual',
};

const isSame: QuickCheck = (...args) => args.length > 1 && Object.is(args[0], args[1]);

/** The port is slow to load, so an assertion is first checked by a simple test that covers most passes. */
const PLAINLY_HOLDS: Record<string, QuickCheck> = {
  ok: (value) => value,
  equal: isSame,
  strictEqual: isSame,
  deepEqual: isSame,
  deepStrictEqual: isSame,
  notStrictEqual: (...args) => args.length > 1 && !isSame(...args),
};

function createAssert(runtime: RealmRuntime, names: Record<string, string>): QuickCheck {
  const check =
    (name: string): QuickCheck =>
    (...args) =>
      PLAINLY_HOLDS[name]?.(...args)
        ? undefined
        : runtime.library<Record<string, QuickCheck>>('assert-port')[name]!(...args);
  const members = Object.fromEntries(CHECKS.map((name) => [name, check(names[name] ?? name)]));
  return borrow(runtime, Object.assign(check('ok'), members), 'assert-port', ['AssertionError']);
}

export default (runtime: RealmRuntime): QuickCheck => {
  const strict = createAssert(runtime, STRICT_NAMES);
  share(runtime, Object.assign(strict, { strict }));
  return share(runtime, Object.assign(createAssert(runtime, {}), { strict }));
};
