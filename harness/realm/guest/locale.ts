// Makes en-US the realm's default locale. On Windows, V8 takes the user's locale whatever the environment says.
import { apply, construct, create, defineProperty, uncurry } from './primordials.js';

const LOCALE = 'en-US';
const ZONE_NAME = ' (Coordinated Universal Time)';

const [indexOf, slice] = [uncurry(String.prototype.indexOf), uncurry(String.prototype.slice)];

/** A constructor of `Intl` that takes locales. Each has data for its own set of them. */
interface Service {
  new (...args: never[]): object;
  prototype: object;
  supportedLocalesOf(locales: never): string[];
}

type Method = (...args: unknown[]) => unknown;

/** Gives the locales to pass on in place of those that were asked for. */
type LocaleChooser = (asked: unknown) => unknown;

/** V8 uses the default locale where none is asked for, and where it has data for none of those that are. */
function chooserFor({ supportedLocalesOf }: Service): LocaleChooser {
  const known = create(null) as Record<string, unknown>;
  const choose = (asked: unknown): unknown => {
    try {
      return supportedLocalesOf(asked as never).length > 0 ? asked : LOCALE;
    } catch {
      // The built-in then throws its own error about them.
      return asked;
    }
  };
  return (asked) => {
    if (asked === undefined) return LOCALE;
    return typeof asked === 'string' ? (known[asked] ??= choose(asked)) : choose(asked);
  };
}

/** The handler has no prototype, so that what a student adds to `Object.prototype` does not become a trap. */
function replace(holder: object, name: string, handler: ProxyHandler<Method>): Method {
  const value = new Proxy(Reflect.get(holder, name) as Method, Object.assign(create(null) as object, handler));
  defineProperty(holder, name, { value });
  return value;
}

/** `position` is the place of the locales among the arguments. */
function fixMethods(prototype: object, names: string[], service: Service, position = 0): void {
  const choose = chooserFor(service);
  for (const name of names) {
    replace(prototype, name, {
      apply(original, self, args: unknown[]) {
        args[position] = choose(args[position]);
        return apply(original, self, args);
      },
    });
  }
}

function fixConstructor(name: string, service: Service): void {
  const choose = chooserFor(service);
  const fixed: Method = replace(Intl, name, {
    apply: (original, self, args: unknown[]) => apply(original, self, [choose(args[0]), args[1]]),
    construct: (original, args: unknown[], newTarget) =>
      construct(original, [choose(args[0]), args[1]], newTarget === fixed ? original : newTarget) as object,
  });
  defineProperty(service.prototype, 'constructor', { value: fixed });
}

/** A date's text ends with the name of the time zone, in the default locale's language. The zone is always UTC. */
function fixZoneName(name: string): void {
  replace(Date.prototype, name, {
    apply(original, self) {
      const text = apply(original, self, []) as string;
      const end = indexOf(text, ' (');
      return end < 0 ? text : slice(text, 0, end) + ZONE_NAME;
    },
  });
}

/** It calls nothing of `Intl`, whose data are slow to load. An array's `toLocaleString` calls that of each item. */
export function installLocale(): void {
  const { Collator, DateTimeFormat, NumberFormat } = Intl;
  fixMethods(String.prototype, ['localeCompare'], Collator, 1);
  fixMethods(String.prototype, ['toLocaleLowerCase', 'toLocaleUpperCase'], Collator);
  fixMethods(Number.prototype, ['toLocaleString'], NumberFormat);
  fixMethods(BigInt.prototype, ['toLocaleString'], NumberFormat);
  fixMethods(Date.prototype, ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString'], DateTimeFormat);
  fixZoneName('toString');
  fixZoneName('toTimeString');
  for (const name of Object.getOwnPropertyNames(Intl)) {
    const member = Reflect.get(Intl, name) as Service;
    if ('supportedLocalesOf' in member) fixConstructor(name, member);
  }
}
