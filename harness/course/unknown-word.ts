import { didYouMean, quote, quoteAll } from './wording.js';

/** The parts of our JSON Schemas that messages draw on. */
export interface Schema {
  description?: string;
  patternErrorMessage?: string;
  properties?: Record<string, Schema>;
  items?: Schema;
}

/** What other autograders, and JSON Schema itself, call our fields. */
const OTHER_NAMES: Record<string, string[]> = {
  marks: ['points', 'score', 'grade'],
  weight: ['points', 'mark', 'marks'],
  prompt: ['description', 'question', 'text'],
  name: ['description', 'title'],
  title: ['name'],
  tests: ['cases', 'testcases'],
  args: ['arguments', 'input', 'inputs', 'params'],
  returns: ['expected', 'expect', 'result'],
  prints: ['output', 'stdout'],
  display: ['hidden', 'visible'],
  limits: ['timeout', 'timelimit'],
  due: ['deadline', 'duedate'],
  minimum: ['min', 'exclusiveminimum'],
  maximum: ['max', 'exclusivemaximum'],
  oneOf: ['anyof'],
};

/** Says what an unknown field most likely stands for: a slip, another tool's word, or a field of another level. */
export function describeUnknownWord(word: string, schema: Schema, root: Schema): string {
  const known = Object.keys(schema.properties ?? {}).filter((name) => name !== '$schema');
  const ours = known.find((name) => OTHER_NAMES[name]?.includes(word.toLowerCase()));
  const home = ours ? undefined : homeOf(word, root, 'at the top level of the file');
  if (home) return `${quote(word)} does not belong here. Put it ${home}.`;
  const advice = didYouMean(ours ?? word, known) ?? `The words here are ${quoteAll(known, 'and')}.`;
  return `${quote(word)} is not a known word. ${advice}`;
}

function homeOf(word: string, schema: Schema, where: string): string | undefined {
  const fields = schema.properties ?? {};
  if (Object.hasOwn(fields, word)) return where;
  const homes = Object.entries(fields).map(([name, field]) =>
    field.items ? homeOf(word, field.items, `in an entry of "${name}"`) : homeOf(word, field, `inside "${name}"`),
  );
  return homes.find((home) => home !== undefined);
}
