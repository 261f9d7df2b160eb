import { createRequire } from 'node:module';
import type { ErrorObject, ValidateFunction } from 'ajv';
import { builtFile } from '../files/built-file.js';
import type { Problem } from '../model/problem.js';
import type { SourceFile } from '../model/submission.js';
import { parseJson } from './parse-json.js';
import { describeSchemaError } from './schema-message.js';
import type { AssignmentJson, QuestionJson } from './spec-json.js';
import type { JsonNode } from './json-node.js';
import type { Schema } from './unknown-word.js';

interface Shapes {
  question: QuestionJson;
  assignment: AssignmentJson;
}

type AnySpot = JsonNode<Record<string | number, unknown>>;

const require = createRequire(import.meta.url);

function schemaOf(kind: keyof Shapes): Schema {
  return require(builtFile(`assets/course/${kind}.schema.json`)) as Schema;
}

/** Parses a spec, and reports and drops each field that its schema refuses. Undefined if nothing is left to read. */
export async function readSpec<Kind extends keyof Shapes>(
  kind: Kind,
  source: SourceFile,
  problems: Problem[],
): Promise<JsonNode<Shapes[Kind]> | undefined> {
  const root = await parseJson(source, problems);
  if (!root) return undefined;
  const validate = require(builtFile(`lib/${kind}-validator.cjs`)) as ValidateFunction;
  validate(root.value);
  const faults = withoutEchoes(validate.errors ?? []).map((error) => ({ error, ...locate(root as AnySpot, error) }));
  for (const { error, spot, label } of faults) spot.report(describeSchemaError(error, label, schemaOf(kind)));
  for (const { field } of faults) field?.owner.drop(field.key);
  return faults.every(({ field }) => field) ? (root as JsonNode<Shapes[Kind]>) : undefined;
}

/** An `if` error repeats that of its `then`, and a field that is missing beside an unknown word is likely that word. */
function withoutEchoes(errors: ErrorObject[]): ErrorObject[] {
  const unknownWords = errors.filter(({ keyword }) => keyword === 'additionalProperties');
  const misspelt = new Set(unknownWords.map(({ instancePath }) => instancePath));
  return errors.filter(
    ({ keyword, instancePath }) => keyword !== 'if' && !(keyword === 'required' && misspelt.has(instancePath)),
  );
}

interface Fault {
  spot: JsonNode<unknown>;
  /** How a message refers to the spot. */
  label: string;
  /** The nearest field that holds the spot. */
  field?: { owner: AnySpot; key: string };
}

function locate(root: AnySpot, error: ErrorObject): Fault {
  const [, ...pointer] = error.instancePath.split('/');
  const keys = pointer.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  if (error.keyword === 'additionalProperties') keys.push(error.params.additionalProperty as string);
  return keys.reduce<Fault>(descend, { spot: root, label: 'the file' });
}

function descend({ spot, label, field }: Fault, key: string): Fault {
  const owner = spot as AnySpot;
  if (Array.isArray(owner.value)) {
    return { spot: owner.at(Number(key)), label: `item ${Number(key) + 1} of ${label}`, field };
  }
  return { spot: owner.at(key), label: JSON.stringify(key), field: { owner, key } };
}
