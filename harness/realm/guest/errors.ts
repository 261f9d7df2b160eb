// Where an error came from: which line of the student's files, and whether their code made it or the engine did.
import { codeUnitOrder } from '../../model/code-unit-order.js';
import type { ThrownError } from '../../model/observation.js';
import type { Place } from '../../model/problem.js';
import { append, construct, defineProperty, getPrototypeOf, isObject } from './primordials.js';

const ENGINE_ERRORS = [TypeError, ReferenceError, RangeError, SyntaxError, URIError];
const enginePrototypes = new Set<unknown>(ENGINE_ERRORS.map(({ prototype }) => prototype));

const origins = new WeakMap<object, ThrownError['origin']>();
/** The frames of each error that are in the solution's files, and those in an instructor's suite. The innermost is first. */
const places = new WeakMap<object, { own: Place[]; inSuite: Place[] }>();
const madeBySolution = new WeakSet<object>();

export interface Frame {
  place: Place;
  isSecret: boolean;
}

/** Puts a proxy in place of a built-in class, also where its instances look for it. */
export function interceptConstructor<Class extends { name: string; prototype: unknown }>(
  original: Class,
  make: (build: () => object, args: unknown[]) => object,
): void {
  const target = original as unknown as new (...args: unknown[]) => object;
  const proxy: typeof target = new Proxy(target, {
    construct: (_, args, newTarget) =>
      make(() => construct(target, args, newTarget === proxy ? target : newTarget), args),
    apply: (_, self, args: unknown[]) => make(() => Reflect.apply(target, self, args) as object, args),
  });
  defineProperty(original.prototype, 'constructor', { value: proxy });
  defineProperty(globalThis, original.name, { value: proxy });
}

/** `sourcePlace` maps a frame of compiled code to a solution's file and line. Other frames are left out of traces. */
export function installErrors(sourcePlace: (file: string, line: number) => Frame | undefined): void {
  for (const original of ENGINE_ERRORS) {
    interceptConstructor(original, (build) => {
      const error = build();
      origins.set(error, 'code');
      return error;
    });
  }
  const { toString } = Error.prototype;
  const prepareStackTrace = (error: Error, frames: NodeJS.CallSite[]): string => {
    let trace = Reflect.apply(toString, error, []);
    const maker = frames.find((frame) => frame.getFileName()?.startsWith('module-'));
    const found = { own: [], inSuite: [] };
    if (!places.get(error)?.own.length) places.set(error, found);
    for (const frame of frames) {
      const { place, isSecret } = sourcePlace(frame.getFileName() ?? '', frame.getLineNumber() ?? 0) ?? {};
      if (place) append<Place>(isSecret ? found.inSuite : found.own, place);
      if (!place || isSecret) continue;
      if (frame === maker) madeBySolution.add(error);
      trace += `\n    at ${frame.getFunctionName() ?? '<anonymous>'} (${place.file}:${place.line})`;
    }
    return trace;
  };
  defineProperty(Error, 'prepareStackTrace', { value: prepareStackTrace, writable: true, configurable: true });
  Error.stackTraceLimit = 20;
}

function placesOf(error: unknown): { own: Place[]; inSuite: Place[] } | undefined {
  if (!isObject(error)) return undefined;
  // The engine works out a trace only when it is first read.
  void (error as Error).stack;
  return places.get(error);
}

export function placeOf(error: unknown): Place | undefined {
  return placesOf(error)?.own[0];
}

export function suitePlacesOf(error: unknown): Place[] | undefined {
  const found = placesOf(error)?.inSuite;
  return found?.length ? found : undefined;
}

/** The stack overflows at a point that depends on the machine. The first line that comes up twice in it does not. */
export function recursionPlaceOf(error: unknown): Place | undefined {
  const own = placesOf(error)?.own.slice(1) ?? [];
  return own
    .filter((place, at) => own.slice(0, at).some(({ file, line }) => file === place.file && line === place.line))
    .sort((a, b) => codeUnitOrder(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0))[0];
}

export function isMadeBySolution(error: object): boolean {
  return placeOf(error) !== undefined && madeBySolution.has(error);
}

export function originOf(error: unknown): ThrownError['origin'] {
  if (!isObject(error)) return 'code';
  return origins.get(error) ?? (enginePrototypes.has(getPrototypeOf(error)) ? 'engine' : 'code');
}

export function refusal(message: string): Error {
  const error = new Error(message);
  origins.set(error, 'sandbox');
  return error;
}
