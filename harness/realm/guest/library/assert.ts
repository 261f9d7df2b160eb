import type { World } from '../world.js';
import { borrow, share } from './support/share.js';

type Check = (...args: unknown[]) => unknown;

const CHECKS = `ok fail equal notEqual strictEqual notStrictEqual deepEqual notDeepEqual deepStrictEqual
  notDeepStrictEqual throws doesNotThrow rejects doesNotReject ifError match doesNotMatch`.split(/\s+/);

const STRICT_NAMES: Record<string, string> = {
  equal: 'strictEqual',
  notEqual: 'notStrictEqual',
  deepEqual: 'deepStrictEqual',
  notDeepEqual: 'notDeepStrictEqual',
};

const isSame: Check = (...args) => args.length > 1 && Object.is(args[0], args[1]);

/** The port is slow to load, and most assertions can be seen to hold without it. */
const PLAINLY_HOLDS: Record<string, Check> = {
  ok: (value) => value,
  equal: isSame,
  strictEqual: isSame,
  deepEqual: isSame,
  deepStrictEqual: isSame,
  notStrictEqual: (...args) => args.length > 1 && !isSame(...args),
};

function createAssert(world: World, names: Record<string, string>): Check {
  const check =
    (name: string): Check =>
    (...args) =>
      PLAINLY_HOLDS[name]?.(...args) ? undefined : world.library<Record<string, Check>>('assert-port')[name]!(...args);
  const members = Object.fromEntries(CHECKS.map((name) => [name, check(names[name] ?? name)]));
  return borrow(world, Object.assign(check('ok'), members), 'assert-port', ['AssertionError']);
}

export default (world: World): Check => {
  const strict = createAssert(world, STRICT_NAMES);
  share(world, Object.assign(strict, { strict }));
  return share(world, Object.assign(createAssert(world, {}), { strict }));
};
