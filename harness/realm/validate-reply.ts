// A student's code shares a realm with the code that answers, so every reply is validated before it is used.
import { VALUE_LIMITS } from '../model/value.js';
import type { Job, LiveReply, Reply } from './protocol.js';

type Validator = (data: unknown, depth: number) => boolean;

const typed =
  (type: string): Validator =>
  (data) =>
    typeof data === type;
const [text, number, flag] = [typed('string'), typed('number'), typed('boolean')];
const oneOf =
  (...allowed: unknown[]): Validator =>
  (data) =>
    allowed.includes(data);
const optional =
  (check: Validator): Validator =>
  (data, depth) =>
    data === undefined || check(data, depth);
const nullable =
  (check: Validator): Validator =>
  (data, depth) =>
    data === null || check(data, depth);
const isRecord = (data: unknown): data is Record<string, unknown> => typeof data === 'object' && data !== null;

function list(check: Validator): Validator {
  return (data, depth) => {
    if (!Array.isArray(data)) return false;
    for (const item of data) if (!check(item, depth)) return false;
    return true;
  };
}

function pair(first: Validator, second: Validator): Validator {
  return (data, depth) => Array.isArray(data) && first(data[0], depth) && second(data[1], depth);
}

function shape(fields: Record<string, Validator>): Validator {
  const checks = Object.entries(fields);
  return (data, depth) => {
    if (!isRecord(data)) return false;
    for (const [name, check] of checks) if (!check(data[name], depth)) return false;
    return true;
  };
}

function tagged(kinds: Record<string, Record<string, Validator>>): Validator {
  const shapes = new Map<unknown, Validator>(Object.entries(kinds).map(([kind, fields]) => [kind, shape(fields)]));
  return (data, depth) => isRecord(data) && (shapes.get(data.kind)?.(data, depth) ?? false);
}

const value: Validator = (data, depth) => {
  if (!isRecord(data)) return data !== undefined;
  return depth <= VALUE_LIMITS.depth && (Array.isArray(data) ? values : taggedValue)(data, depth + 1);
};
const values = list(value);
const fields = list(pair(text, value));

// The kind `expression` is refused on purpose, because it would be code for the instructor's checker to run.
const taggedValue = tagged({
  undefined: {},
  number: { text: oneOf('NaN', 'Infinity', '-Infinity', '-0') },
  bigint: { text: (data) => typeof data === 'string' && /^-?\d+$/.test(data) },
  symbol: { description: text },
  function: { name: text },
  object: { fields, className: optional(text), getters: optional(fields) },
  map: { entries: list(pair(value, value)) },
  set: { items: values },
  date: { time: nullable(number) },
  regexp: { source: text, flags: text },
  'typed-array': { type: text, items: values },
  error: { name: text, message: text },
  iterator: { items: values, more: flag },
  cycle: { up: number },
  opaque: { type: text },
});

const knownPlace = shape({ file: text, line: optional(number) });
const place = optional(knownPlace);
const compared = optional(shape({ expected: value, got: value }));
const outcome = tagged({
  returned: { value },
  threw: {
    error: shape({
      name: text,
      ancestors: list(text),
      message: text,
      origin: oneOf('code', 'engine', 'sandbox'),
      place,
      suitePlaces: optional(list(knownPlace)),
      compared,
    }),
  },
  exited: { code: number },
  'out-of-input': { place },
  stopped: { limit: oneOf('steps', 'cpu', 'memory', 'stack', 'output', 'size', 'waiting'), place },
  missing: { name: text },
});

const traceEvent = shape({
  index: number,
  site: number,
  call: number,
  depth: number,
  value,
  variables: list(values),
  printedLength: number,
});
const trace = optional(shape({ events: list(traceEvent), eventCount: number, sitesRun: list(number) }));

const spans = optional(list(pair(number, number)));
const shared = optional(list(shape({ path: text, with: oneOf('argument', 'result'), isArray: flag })));
const result = { outcome, argsAfter: optional(values), shared };
const seen = {
  ...result,
  printed: text,
  echoes: spans,
  printedBySolution: spans,
  argsBefore: optional(values),
  written: optional((data, depth) => isRecord(data) && list(nullable(text))(Object.values(data), depth)),
  moments: optional(list(shape({ ...result, observed: list(pair(text, outcome)), printedLength: number }))),
  steps: number,
  trace,
};
const observation = shape({ ...seen, second: optional(shape({ ...seen, second: oneOf(undefined) })) });
const generated = tagged({ generated: { test: value, tape: list(number) } });

const ANSWERS: Record<Job['kind'], Validator> = {
  case: observation,
  sample: list(pair(observation, number)),
  call: outcome,
  suite: shape({
    failure: optional(outcome),
    tests: list(
      shape({
        name: text,
        outcome: optional(outcome),
        steps: number,
        assertions: number,
        printed: optional(text),
        trace,
      }),
    ),
  }),
  live: outcome,
  generate: (data, depth) => generated(data, depth) || outcome(data, depth),
};

export function parseReply(line: string): Reply {
  try {
    const reply = JSON.parse(line) as Reply;
    if (typeof reply.kind === 'string') return reply;
  } catch {
    // Only code that has broken its realm can cause this.
  }
  return { kind: 'cut-short', cause: 'broken', position: null };
}

export function isAnswerTo(job: Job, answer: unknown): boolean {
  return ANSWERS[job.kind](answer, 0);
}

const liveReply = tagged({
  printed: { text, afterMs: number },
  listening: { outcome: optional(outcome), afterMs: number },
});

export function isLiveReply(reply: unknown): reply is LiveReply {
  return liveReply(reply, 0);
}

export function isSkip(skip: unknown): boolean {
  return shape({ module: number, statement: number, outcome })(skip, 0);
}
