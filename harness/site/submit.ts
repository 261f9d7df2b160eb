// Hands a student's files in to a site. It is the one part of this folder that a kit has, so it imports no server code.
import pLimit from 'p-limit';
import { readKit } from '../files/kit.js';
import { readSubmission } from '../intake/read-submission.js';
import { InputError, messageOf, SystemError } from '../model/problem.js';
import { siteOrigin, TokenError } from '../model/site-address.js';
import type { AssignmentDetail, AssignmentSummary, CheckReply, QuestionSummary, Refusal } from './api.js';
import { answerOf } from './answer.js';
import { SITE_LIMITS } from './limits.js';

export interface SubmitOptions {
  /** The student's file or folder. */
  path: string;
  /** The site's address. Only its origin is used. */
  to: string;
  token: string;
  /** The kit's folder. Default: the current one. */
  course?: string;
  /** It is needed only outside a kit, where the site has several. */
  assignment?: string;
  /** Default: every question that is not correct yet. */
  question?: string;
  /** It is asked before anything is sent that could cost marks, with a sentence for each cost. */
  confirm?: (costs: string[]) => Promise<boolean>;
}

export interface Submitted {
  /** How the assignment stands afterwards. */
  assignment: AssignmentDetail;
  /** What the site answered, by the question's id. */
  checks: Map<string, CheckReply | Refusal>;
}

/** Sends a request below `/api/assignments`. */
async function ask<Reply>({ to, token }: SubmitOptions, parts: string[], body?: unknown): Promise<Reply> {
  const origin = siteOrigin(to);
  const tokenAdvice = 'Copy your link again, or ask your instructor for a new one.';
  if (!/^\w+$/.test(token)) throw new TokenError(`That is not a token of the site. ${tokenAdvice}`);
  const response = await fetch([`${origin}/api/assignments`, ...parts.map(encodeURIComponent)].join('/'), {
    headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
    redirect: 'manual',
    ...(body !== undefined && { method: 'POST', body: JSON.stringify(body) }),
  }).catch((error: Error) => {
    throw new SystemError(
      `${origin} does not answer (${messageOf(error.cause ?? error)}). Check --to and your connection.`,
    );
  });
  const reply = (await response.json().catch(() => undefined)) as (Reply & Partial<Refusal>) | undefined;
  if (reply === undefined)
    throw new SystemError(`${origin} answered with status ${response.status}, and not as the site would. Check --to.`);
  if (response.status === 401) throw new TokenError(`${origin} does not know your token. ${tokenAdvice}`);
  if (!response.ok) throw new (response.status < 500 ? InputError : SystemError)(reply.error ?? response.statusText);
  return reply;
}

async function chooseAssignment(options: SubmitOptions): Promise<string> {
  const named = options.assignment ?? (readKit(options.course ?? '.') ?? readKit(options.path))?.plan.assignment;
  const open = (await ask<AssignmentSummary[]>(options, [])).map(({ id }) => id);
  const chosen = named ?? (open.length === 1 ? open[0] : undefined);
  if (chosen !== undefined && open.includes(chosen)) return chosen;
  const cause =
    named === undefined ? "Run this in the kit's folder, or give --assignment." : `"${named}" is not open on the site.`;
  throw new InputError(`${cause} The open assignments are: ${open.join(', ') || 'none'}.`);
}

function chooseQuestions({ questions }: AssignmentDetail, wanted?: string): QuestionSummary[] {
  if (wanted === undefined) return questions.filter(({ state }) => state !== 'correct');
  const found = questions.filter(({ id }) => id === wanted);
  if (found.length > 0) return found;
  throw new InputError(
    `There is no question "${wanted}". The questions are: ${questions.map(({ id }) => id).join(', ')}.`,
  );
}

/** Presses Check for each question, with the same files. It gives undefined if the student decides against the costs. */
export async function submit(options: SubmitOptions): Promise<Submitted | undefined> {
  const name = await chooseAssignment(options);
  const before = await ask<AssignmentDetail>(options, [name]);
  const questions = chooseQuestions(before, options.question);
  const { files, refusal } = await readSubmission(options.path, before.intake);
  if (refusal !== undefined) throw new InputError(`Nothing was handed in. ${refusal}`);

  const penalised = questions.filter(({ nextPenalty }) => nextPenalty > 0);
  const costs = [
    ...penalised.map(({ id, nextPenalty }) => `A new attempt at ${id} loses ${nextPenalty}% of its mark.`),
    ...(before.lateWarning && questions.length > 0 ? [before.lateWarning] : []),
  ];
  if (costs.length > 0 && options.confirm && !(await options.confirm(costs))) return undefined;

  // They are sent together, so that the last question is not handed in later than the first.
  const check = async ({ id }: QuestionSummary): Promise<[string, CheckReply | Refusal]> => {
    const reply = ask<CheckReply>(options, [name, 'questions', id, 'check'], answerOf(files));
    return [id, await reply.catch((error: unknown) => ({ error: messageOf(error) }))];
  };
  const inTurn = pLimit(SITE_LIMITS.jobsPerPerson);
  const checks = new Map(await Promise.all(questions.map((question) => inTurn(check, question))));
  return { assignment: await ask<AssignmentDetail>(options, [name]), checks };
}
