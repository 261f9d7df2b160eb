// Runs a question's own code: `setup`, `code` and `$ts`.
import { type SnippetKind, snippetPath } from '../../model/program.js';
import type { Value } from '../../model/value.js';
import { config, moduleAt } from './config.js';
import { decode, type DecodeScope } from './decode.js';
import { printingAsTest } from './io.js';
import { evaluate, type Instance, lookUp, valueOf } from './modules.js';
import { apply, create, defineProperty, mapList } from './primordials.js';

/** Looks like `target`, but what its functions print is the test's own. */
function printingForTest(target: () => object, members: Record<string, object> = {}): object {
  return new Proxy(create(null) as object, {
    set: (_, key, value) => Reflect.set(target(), key, value),
    get(_, key) {
      if (Object.hasOwn(members, key)) return members[key as string];
      const member: unknown = Reflect.get(target(), key);
      if (typeof member !== 'function') return member;
      return new Proxy(member, {
        apply: (_method, _self, args) => printingAsTest(() => apply(member, target(), args)),
      });
    },
  });
}

/** A solution may assign to these globals, so the test's code gets the originals. */
export function captureTestGlobals(): void {
  const [realConsole, realProcess] = [console, process];
  const stdout = printingForTest(() => realProcess.stdout);
  testGlobals = {
    console: printingForTest(() => realConsole),
    process: printingForTest(() => realProcess, { stdout }),
  };
}

let testGlobals: object;

/** The names that one run of a case's code can use. */
export class TestScope implements DecodeScope {
  private names?: object;

  constructor(private readonly needs: string[]) {}

  private get scope(): object {
    if (this.names) return this.names;
    const names = Object.assign(create(null) as object, testGlobals);
    mapList(this.needs, (name) => {
      // The reference may have declared its own `prompt`, where a student uses the global one.
      if (lookUp(name) || !(name in globalThis))
        defineProperty(names, name, { get: () => valueOf(name), configurable: true });
    });
    return (this.names = names);
  }

  private run(path: string): Instance {
    const module = moduleAt(path);
    if (!module) throw new Error('This code was not compiled.');
    return evaluate(module, create(this.scope) as object);
  }

  /** Gives a promise where the setup awaits. */
  setUp(): unknown {
    if (config.setup === undefined) return undefined;
    const { read, result } = this.run(config.setup);
    const define = (name: string): unknown =>
      defineProperty(this.scope, name, { get: () => read?.(name)?.[0], configurable: true });
    mapList(moduleAt(config.setup)?.names ?? [], define);
    return result;
  }

  resultOf(kind: SnippetKind, source: string): unknown {
    return this.run(snippetPath(kind, source)).result;
  }

  evaluate(expression: string): unknown {
    return this.resultOf('expression', expression);
  }

  prototypeOf(className: string): object | undefined {
    return (lookUp(className)?.value as { prototype?: object } | undefined)?.prototype;
  }

  build(values: Value[]): unknown[] {
    return mapList(values, (value) => decode(value, this));
  }
}
