import { judgeCase } from '../../harness/judge/judge-case.js';

/** Marks an object as already being a `Value`. */
const RAW = Symbol('raw');
export const raw = (value) => ({ [RAW]: value });

export function toValue(js) {
  if (js === undefined) return { kind: 'undefined' };
  if (Object.is(js, -0)) return { kind: 'number', text: '-0' };
  if (typeof js === 'number' && !Number.isFinite(js)) return { kind: 'number', text: String(js) };
  if (typeof js === 'bigint') return { kind: 'bigint', text: String(js) };
  if (typeof js === 'function') return { kind: 'function', name: js.name };
  if (typeof js !== 'object' || js === null) return js;
  if (RAW in js) return js[RAW];
  if (Array.isArray(js)) return js.map(toValue);
  if (js instanceof Map) return { kind: 'map', entries: [...js].map(toValue) };
  if (js instanceof Set) return { kind: 'set', items: [...js].map(toValue) };
  if (js instanceof Date) return { kind: 'date', time: Number.isNaN(js.getTime()) ? null : js.getTime() };
  if (js instanceof RegExp) return { kind: 'regexp', source: js.source, flags: js.flags };
  if (js instanceof Error) return { kind: 'error', name: js.name, message: js.message };
  if (ArrayBuffer.isView(js)) return { kind: 'typed-array', type: js.constructor.name, items: [...js].map(toValue) };
  return { kind: 'object', fields: toFields(js) };
}

const toFields = (js) => Object.entries(js).map(([name, field]) => [name, toValue(field)]);

export const instance = (fields, getters = {}, more = {}) =>
  raw({ kind: 'object', className: 'Thing', fields: toFields(fields), getters: toFields(getters), ...more });

export const returned = (js?) => ({ kind: 'returned', value: toValue(js) });

export const threw = (name, message = 'no', origin = 'code', more = {}) => ({
  kind: 'threw',
  error: { name, message, origin, ancestors: name === 'Error' ? [] : ['Error'], ...more },
});

export const ended = (outcome, more = {}) => ({ outcome, printed: '', steps: 0, ...more });
export const gave = (js?, more = {}) => ended(returned(js), more);
export const printed = (text, more = {}) => gave(undefined, { printed: text, ...more });
export const changed = (before, after) => ({ argsBefore: toValue(before), argsAfter: toValue(after) });

export const callWith = (...args) => ({ call: { kind: 'function', args: toValue(args) }, seed: 0 });

export const termsOf = (comparison = {}, subject = { kind: 'function', name: 'f', aliases: [] }) => ({
  subject,
  comparison: { prints: false, args: false, ...comparison },
  limits: { steps: 10_000_000, memoryMb: 256, outputKb: 64 },
});

/** A verdict laid flat: its status, with the fields of its report. */
export const flat = (verdict) => ({ status: verdict.status ?? verdict.kind, ...verdict.report });

export const judge = (expected, got, comparison = {}, input = callWith(), checks?) =>
  flat(judgeCase(termsOf(comparison), { input, expected, got, checks }));
