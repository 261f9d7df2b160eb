// Checks the fields of results.json that its readers rely on. A regrade reads the file, and loading and compiling a
// JSON Schema would take longer than all the rest of that reading.

/** The path, within the value, of the first part that does not fit. */
type Check = (value: unknown) => string | undefined;

const when =
  (fits: (value: unknown) => boolean): Check =>
  (value) =>
    fits(value) ? undefined : '';

const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined ? undefined : check(value);

const listOf =
  (check: Check): Check =>
  (value) => {
    if (!Array.isArray(value)) return '';
    const index = value.findIndex((item) => check(item) !== undefined);
    return index < 0 ? undefined : `[${index}]${check(value[index])}`;
  };

function record(fields: Record<string, Check>): Check {
  const checks = Object.entries(fields);
  return (value) => {
    if (typeof value !== 'object' || value === null) return '';
    for (const [name, check] of checks) {
      const path = check((value as Record<string, unknown>)[name]);
      if (path !== undefined) return `.${name}${path}`;
    }
    return undefined;
  };
}

const text = when((value) => typeof value === 'string');
const number = when((value) => typeof value === 'number');
const flag = when((value) => typeof value === 'boolean');
const mark = when((value) => value === null || typeof value === 'number');
const files = listOf(record({ path: text, text }));
const report = optional(record({ call: text, expected: text, got: text, afterEarlierCall: optional(flag) }));

const randomFailure = record({ test: number, failedCases: listOf(number), casesJudged: number });
const adjustments = listOf(record({ change: number, reason: text }));
const answers = listOf(record({ got: text, students: listOf(text) }));

const dispute = record({
  question: text,
  test: number,
  students: listOf(text),
  call: text,
  expected: text,
  answers,
  otherInputs: answers,
});

const question = record({
  id: text,
  status: text,
  mark,
  exactMark: optional(number),
  maxMark: number,
  counterexample: report,
  tests: listOf(record({ name: text, outcome: text, hidden: flag, report, randomFailure: optional(randomFailure) })),
  earlierFailures: optional(listOf(randomFailure)),
});

const student = record({
  id: text,
  name: optional(text),
  mark,
  exactMark: optional(number),
  rawMark: mark,
  adjustments,
  beforeHold: optional(record({ mark, rawMark: mark, adjustments, questions: listOf(question) })),
  files,
  diagnostics: listOf(record({ message: text })),
  questions: listOf(question),
});

const results = record({
  formatVersion: number,
  assignment: text,
  title: text,
  maxMark: number,
  released: flag,
  questions: listOf(record({ id: text, prompt: text, marks: number })),
  students: listOf(student),
  disputes: optional(listOf(dispute)),
  notices: listOf(text),
  given: files,
  run: record({}),
});

export function misshapenField(value: unknown): string | undefined {
  const path = results(value);
  return path === undefined ? undefined : path.slice(1) || 'the top level';
}
