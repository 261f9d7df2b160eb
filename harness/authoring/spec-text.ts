// Writes tests and questions as an instructor would: one test to a line.
import { randomBytes } from 'node:crypto';
import type { Action, Case } from '../model/case.js';
import { showValue } from '../model/show.js';
import { isTagged, type Json, type Value } from '../model/value.js';

export type JsonObject = Record<string, Json>;

/** These limits are so large that no value is cut short. */
export const WHOLE = Number.MAX_SAFE_INTEGER;

function valueToJson(value: Value): Json {
  if (Array.isArray(value)) return value.map(valueToJson);
  if (!isTagged(value)) return value;
  if (value.kind === 'expression') return { $ts: value.code };
  if (value.kind !== 'object' || value.fields.some(([name]) => name === '$ts'))
    return { $ts: showValue(value, [], WHOLE) };
  return Object.fromEntries(value.fields.map(([name, field]) => [name, valueToJson(field)]));
}

function actionToJson(action: Action): Json {
  if (action.kind === 'call') return [action.method, ...action.args.map(valueToJson)];
  return action.kind === 'get' ? { get: action.member } : { wait: action.ms };
}

/** The fixed test that has this input. */
export function testFor({ call, stdin, files, seed }: Omit<Case, 'seed'> & { seed?: number }): JsonObject {
  return {
    ...(call.kind === 'function' && { args: call.args.map(valueToJson) }),
    ...(call.kind === 'code' && { code: call.code }),
    ...(call.kind === 'class' && { new: call.args.map(valueToJson), calls: call.actions.map(actionToJson) }),
    ...(stdin !== undefined && { stdin }),
    ...(files && { files }),
    ...(seed !== undefined && { seed }),
  };
}

export function oneLine(json: Json): string {
  if (Array.isArray(json)) return `[${json.map(oneLine).join(', ')}]`;
  if (typeof json !== 'object' || json === null) return JSON.stringify(json);
  const fields = Object.entries(json).map(([name, field]) => `${JSON.stringify(name)}: ${oneLine(field)}`);
  return fields.length === 0 ? '{}' : `{ ${fields.join(', ')} }`;
}

/** The text of a question's file, or of an assignment.json. */
export function specText(spec: JsonObject): string {
  const fields = Object.entries(spec).map(([name, field]) => {
    const isLongList = Array.isArray(field) && ['tests', 'questions'].includes(name);
    const text = isLongList ? `[\n${field.map((item) => `    ${oneLine(item)}`).join(',\n')}\n  ]` : oneLine(field);
    return `  ${JSON.stringify(name)}: ${text}`;
  });
  return `{\n${fields.join(',\n')}\n}\n`;
}

/** What every new assignment.json starts with. The seed is 128 random bits, so students cannot guess it. */
export function newSettings(): JsonObject {
  return { seed: randomBytes(16).toString('hex'), disputes: 'hold' };
}
