import { createRequire } from 'node:module';
import type { ErrorObject, ValidateFunction } from 'ajv';
import { builtFile } from './built-file.js';

/** Checks a value against `<name>.schema.json`. The build has compiled the schema, so ajv itself is not loaded. */
export function schemaErrors(name: string, value: unknown): ErrorObject[] {
  const validate = createRequire(import.meta.url)(builtFile(`lib/${name}-validator.cjs`)) as ValidateFunction;
  validate(value);
  return validate.errors ?? [];
}
