import { createRequire } from 'node:module';
import type { ErrorObject } from 'ajv';
import { builtFile } from '../files/built-file.js';
import { schemaErrors } from '../files/schema-errors.js';
import type { Problem } from '../model/problem.js';
import type { SourceFile } from '../model/submission.js';
import { parseJson } from './parse-json.js';
import { describeSchemaError, type Schema } from './schema-message.js';
import type { AssignmentJson, CourseJson, QuestionJson } from './spec-json.js';
import type { JsonNode } from './json-node.js';

export interface Shapes {
  course: CourseJson;
  question: QuestionJson;
  assignment: AssignmentJson;
}

type AnyNode = JsonNode<Record<string | number, unknown>>;

/** Parses a spec, and reports and drops each field that its schema refuses. Undefined if nothing is left to read. */
export async function readSpec<Kind extends keyof Shapes>(
  kind: Kind,
  source: SourceFile,
  problems: Problem[],
): Promise<JsonNode<Shapes[Kind]> | undefined> {
  const root = await parseJson(source, problems);
  if (!root) return undefined;
  const errors = withoutDuplicates(schemaErrors(kind, root.value));
  const invalid = errors.map((error) => ({ error, ...locate(root as AnyNode, error) }));
  const schema = (): Schema => createRequire(import.meta.url)(builtFile(`assets/course/${kind}.schema.json`)) as Schema;
  for (const { error, node, label } of invalid) node.report(describeSchemaError(error, label, schema()));
  for (const { field } of invalid) field?.owner.drop(field.key);
  return invalid.every(({ field }) => field) ? (root as JsonNode<Shapes[Kind]>) : undefined;
}

/** An `if` error repeats its `then` error. A missing field beside an unknown one is most likely the same typo. */
function withoutDuplicates(errors: ErrorObject[]): ErrorObject[] {
  const unknownWords = errors.filter(({ keyword }) => keyword === 'additionalProperties');
  const misspelt = new Set(unknownWords.map(({ instancePath }) => instancePath));
  return errors.filter(
    ({ keyword, instancePath }) => keyword !== 'if' && !(keyword === 'required' && misspelt.has(instancePath)),
  );
}

interface ErrorLocation {
  node: JsonNode<unknown>;
  /** How a message refers to the node. */
  label: string;
  /** The nearest field that holds the node. */
  field?: { owner: AnyNode; key: string };
}

function locate(root: AnyNode, error: ErrorObject): ErrorLocation {
  const [, ...pointer] = error.instancePath.split('/');
  const keys = pointer.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  if (error.keyword === 'additionalProperties') keys.push(error.params.additionalProperty as string);
  return keys.reduce<ErrorLocation>(descend, { node: root, label: 'the file' });
}

function descend({ node, label, field }: ErrorLocation, key: string): ErrorLocation {
  const owner = node as AnyNode;
  if (Array.isArray(owner.value)) {
    return { node: owner.at(Number(key)), label: `item ${Number(key) + 1} of ${label}`, field };
  }
  return { node: owner.at(key), label: JSON.stringify(key), field: { owner, key } };
}
