// What every route needs of a request: who asks, about which question, and with what body.
import type { Context } from 'hono';
import * as v from 'valibot';
import type { Answer } from './api.js';
import type { Member } from './people.js';
import { refusal } from './refusal.js';
import { isOpen, type ServedAssignment } from './served-assignment.js';
import type { Site } from './site.js';
import type { Sitting } from './work.js';

/** `person` is set on every route below `/api`. */
export interface SiteEnv {
  Variables: { person: Member };
}

export type SiteContext = Context<SiteEnv>;

export const ASSIGNMENT_PATH = '/api/assignments/:assignment';
export const QUESTION_PATH = `${ASSIGNMENT_PATH}/questions/:question`;

/** The JSON body, if it fits the schema. */
export async function bodyOf<Schema extends v.GenericSchema>(
  c: Context,
  schema: Schema,
): Promise<v.InferOutput<Schema>> {
  const text = await c.req.text();
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw refusal(400, "The request's body must be JSON.");
  }
  const parsed = v.safeParse(schema, json, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw refusal(400, `${v.getDotPath(issue) ?? "The request's body"}: ${issue.message}`.slice(0, 500));
}

const FILES_WANTED = 'Give an object with the text of each file, as in {"files": {"answer.ts": "…"}}.';
const FilesSchema = v.pipe(
  v.custom((value) => !Array.isArray(value), FILES_WANTED),
  v.record(v.string(), v.string(FILES_WANTED), FILES_WANTED),
);
const AnswerSchema = v.object({ files: FilesSchema, binaryFiles: v.optional(FilesSchema) }, FILES_WANTED);

export function answerIn(c: Context): Promise<Answer> {
  return bodyOf(c, AnswerSchema);
}

export function maySee({ role }: Member, served: ServedAssignment): boolean {
  return role === 'staff' || isOpen(served);
}

/** The assignment that the path names. To a student, one that is not open yet does not exist. */
export async function assignmentIn(site: Site, c: SiteContext): Promise<ServedAssignment> {
  const served = await site.catalog.get(c.req.param('assignment')!);
  if (!served || !maySee(c.var.person, served)) throw refusal(404, 'There is no such assignment, or it is not open.');
  return served;
}

/** The asker at the question that the path names. */
export async function sittingIn(site: Site, c: SiteContext): Promise<Sitting> {
  const served = await assignmentIn(site, c);
  const question = served.questions.find(({ id }) => id === c.req.param('question'));
  if (!question) throw refusal(404, 'This assignment has no such question.');
  return { served, question, person: c.var.person.id };
}
