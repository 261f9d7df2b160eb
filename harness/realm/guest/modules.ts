// Evaluates compiled modules, afresh for each case.
import type { Binding, Facade, ModuleHooks, Reader } from '../../model/program.js';
import type { Tracer } from '../../model/trace.js';
import { findFile, isRelative, joinPath } from '../../model/resolve-import.js';
import type { Position, Reply } from '../protocol.js';
import { config, moduleAt, type RealmModule } from './config.js';
import { refusal } from './errors.js';
import { askHost } from './host.js';
import { isLoading } from './io.js';
import { chargeLoadingTo, loadingBudget } from './loading-budget.js';
import { endingSoFar, halt, meter } from './meter.js';
import { builtinModule, standIn } from './node/modules.js';
import { WORKING_FOLDER } from './node/paths.js';
import { apply, getOwnPropertyDescriptor, isObject, mapList, toJson } from './primordials.js';
import type { RealmRuntime } from './runtime.js';
import { isClass } from './source-text.js';
import { takeSnapshots, trackChanges } from './taint.js';
import { tracer } from './trace.js';

export interface Instance {
  /** The `module` that the code sees. */
  module: { exports: unknown };
  /** Gives a top-level name's value in a list of one, or nothing if there is no such name. */
  read?: Reader;
  /** What the top level gave: a promise if it awaits, and a snippet's last expression. */
  result?: unknown;
}

/** What a suite's modules have that others do not. */
export interface SuiteLinks {
  scope: object;
  /** Undefined where the import is an ordinary one. */
  resolve(specifier: string, facade: Facade | undefined): unknown;
}

const { bind } = Function.prototype;

type Factory = (...args: unknown[]) => () => unknown;

/** Compiled once for the realm, by the module and the statements that are left out of it. */
const makers = new Map<number | string, (scope?: object) => Factory>();
/** Packages are slow to evaluate, so they last as long as the realm, and changes to them are tracked. */
const packages = new Map<number, Instance>();
let instances = new Map<number, Instance>();
let areAllInert = true;
let runtime: RealmRuntime;

let position: Position | null = null;
let isTracking = false;
export const branches = new Set<number>();

export function connectModules(given: RealmRuntime): void {
  runtime = given;
}

let suiteLinks: SuiteLinks | undefined;

export function linkSuites(links: SuiteLinks): void {
  suiteLinks = links;
}

export function resetModules(): void {
  instances = new Map();
  areAllInert = true;
  position = null;
}

/** Whether every module and snippet that has run since the last reset is inert. */
export function hasOnlyInertModules(): boolean {
  return areAllInert;
}

/** While tracking, `loadingPosition` follows the top-level statement that is running. */
export function trackPosition(tracks: boolean, from: Position | null = null): void {
  isTracking = tracks;
  setPosition(from);
}

export function loadingPosition(): Position | null {
  return position;
}

/** Code that catches its own halt runs on for a while, but the statement to blame is the one that was halted. */
function moveTo(next: Position | null): void {
  if (isTracking && !endingSoFar()) setPosition(next);
}

function setPosition(next: Position | null): void {
  position = next;
  if (config.unbuffered) askHost((host) => host.report(toJson({ kind: 'loading', position } satisfies Reply)));
}

function makerOf({ id }: RealmModule): (scope?: object) => Factory {
  // A program runs whole, even where a function's case skipped some of the same file.
  const skips = isLoading() && config.skips.length > 0 ? config.skips.filter(({ module }) => module === id) : [];
  const skipped = skips.length > 0 ? toJson(mapList(skips, ({ statement }) => statement)) : '[]';
  const key = skips.length > 0 ? `${id}${skipped}` : id;
  const make = makers.get(key) ?? (askHost((host) => host.compile(id, skipped)) as (scope?: object) => Factory);
  makers.set(key, make);
  return make;
}

function importable(path: string | undefined): RealmModule | undefined {
  const module = path === undefined ? undefined : moduleAt(path);
  return module?.owner === 'lent' || module?.owner === 'test' ? undefined : module;
}

/** A path that is worked out while the code runs. */
function findByPath(from: string, specifier: string): RealmModule | undefined {
  const path = isRelative(specifier) ? joinPath(from, '..', specifier) : specifier.slice(WORKING_FOLDER.length + 1);
  return importable(findFile(path, [...config.ids.keys()]));
}

/** Gives the `require` function of the file at the path `from`. */
export function requireFrom(from: string, importer = importable(from)): (specifier: string) => unknown {
  return (specifier) => {
    const facade = importer?.suite?.facades.find(([written]) => written === specifier)?.[1];
    const linked = importer?.suite && suiteLinks?.resolve(specifier, facade);
    if (linked !== undefined) return linked;
    const known = importer?.importPaths.get(specifier);
    const isPath = isRelative(specifier) || specifier.startsWith('/');
    const module = known === undefined ? (isPath ? findByPath(from, specifier) : undefined) : moduleAt(known);
    if (module) return instantiate(module).module.exports;
    if (!isPath) return builtinModule(runtime, specifier);
    return standIn(() => {
      throw refusal(`The file "${specifier}" was not found. Check its name, and that you handed it in.`);
    });
  };
}

class Hooks implements ModuleHooks {
  // The fields are private, since code that is run by `eval` can reach this object by guessing its name.
  readonly #module: RealmModule;
  readonly #instance: Instance;

  constructor(module: RealmModule, instance: Instance) {
    this.#module = module;
    this.#instance = instance;
  }

  at(statement: number): void {
    moveTo(statement < 0 ? null : { module: this.#module.id, statement });
    if (isTracking && statement >= 0)
      chargeLoadingTo(this.#module.statements[statement]?.isUnneeded ? 'trial' : 'setUp');
  }

  bind(read: Reader): void {
    this.#instance.read = read;
  }

  branch<Condition>(id: number, condition: Condition): Condition {
    if (config.recordsBranches) branches.add(2 * id + (condition ? 1 : 0));
    return condition;
  }

  borrow(name: string): unknown {
    return valueOf(name, config.lentBindings);
  }

  get tracer(): Tracer {
    return tracer;
  }

  get meta(): object {
    const { filename, dirname, path } = this.#module;
    return { url: `file://${encodeURI(filename)}`, filename, dirname, main: path === config.program };
  }
}

// Every module's hooks share this prototype, so a change to it would reach those of a suite.
Object.freeze(Hooks.prototype);

/** Runs a module's top level. A snippet sees the names of `scope`. */
export function evaluate(module: RealmModule, scope?: object): Instance {
  const { id, path, filename, dirname } = module;
  const exports = {};
  const instance: Instance = { module: { exports } };
  if (!scope) instances.set(id, instance);
  areAllInert &&= module.isInert;
  const require = requireFrom(path, module) as ReturnType<typeof requireFrom> & { main?: object };
  require.main = config.program === undefined ? undefined : instances.get(config.ids.get(config.program) ?? -1)?.module;

  const outer = position;
  const outerBudget = loadingBudget();
  const hooks = new Hooks(module, instance);
  const topLevel = makerOf(module)(module.suite ? suiteLinks?.scope : scope)(
    exports,
    require,
    instance.module,
    filename,
    dirname,
    hooks,
    meter,
  );
  instance.result = apply(topLevel, module.isEsModule ? undefined : exports, []);
  if (!module.isAsync) moveTo(outer);
  if (!module.isAsync && isTracking) chargeLoadingTo(outerBudget);
  return instance;
}

export function instantiate(module: RealmModule): Instance {
  return (
    instances.get(module.id) ??
    packages.get(module.id) ??
    (module.owner === 'package' ? loadPackage(module) : evaluate(module))
  );
}

/** A package's modules that are loaded, but may still be changed by those that are loading them. */
let unfinished: Map<number, Instance> | undefined;

function loadPackage(module: RealmModule): Instance {
  const isOutermost = !unfinished;
  const loaded = (unfinished ??= new Map<number, Instance>());
  try {
    const instance = evaluate(module);
    loaded.set(module.id, instance);
    if (!isOutermost) return instance;
    loaded.forEach((finished, id) => packages.set(id, finished));
    if (isObject(instance.module.exports)) trackChanges(instance.module.exports);
    takeSnapshots();
    return instance;
  } finally {
    if (isOutermost) unfinished = undefined;
  }
}

export function isInstantiated({ id }: RealmModule): boolean {
  return instances.has(id);
}

/** An export comes with the object that holds it, which a method of that object needs as `this`. */
interface NameValue {
  value: unknown;
  holder?: object;
}

/** A method is bound to its holder, since a test's own code calls it by its bare name. */
function memberOf(found: NameValue | undefined, members: string[]): NameValue | undefined {
  let [holder, value]: unknown[] = [undefined, found?.value];
  for (let index = 0; index < members.length; index++) {
    if (!isObject(value)) return undefined;
    [holder, value] = [value, Reflect.get(value, members[index] as string)];
  }
  if (typeof value !== 'function') return value === undefined ? undefined : { value };
  return { value: isClass(value) ? value : apply(bind, value, [holder]) };
}

function read({ module: path, via, name }: Binding): NameValue | undefined {
  const module = moduleAt(path);
  if (!module) return undefined;
  const instance = instantiate(module);
  if (via === 'global') {
    // The globals that were there before the code ran are not enumerable.
    const global = getOwnPropertyDescriptor(globalThis, name);
    return global?.enumerable ? { value: global.value } : undefined;
  }
  const local = via === 'local' ? instance.read?.(name) : undefined;
  if (via === 'local') return local && { value: local[0] };
  const { exports } = instance.module;
  if (name === '') return { value: exports };
  const holders = [exports, (exports as { default?: unknown } | undefined)?.default].filter(isObject);
  const holder = holders.find((candidate) => Reflect.get(candidate, name) !== undefined);
  const value: unknown = holder && Reflect.get(holder, name);
  return value === undefined || value === Reflect.get({}, name) ? undefined : { value, holder };
}

/** The value of a top-level name, if it has one. */
export function lookUp(name: string, scope = config.bindings): NameValue | undefined {
  const bindings = scope.get(name) ?? [];
  for (let index = 0; index < bindings.length; index++) {
    const binding = bindings[index] as Binding;
    const found = binding.members ? memberOf(read(binding), binding.members) : read(binding);
    if (found) return found;
  }
  return undefined;
}

export function valueOf(name: string, scope = config.bindings): unknown {
  return (lookUp(name, scope) ?? halt({ kind: 'missing', name })).value;
}
