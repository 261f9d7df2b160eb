// The routes that help a student while they write: type errors, and Run. Both work on the plan that a kit has, which
// holds no reference and no hidden test. Neither stores anything.
import { Hono } from 'hono';
import * as v from 'valibot';
import { openCompiler, TooComplexError } from '../compile/compiler.js';
import { diagnose } from '../engine/mark.js';
import type { CustomRun } from '../model/custom-run.js';
import type { DiagnosticsReply } from './api.js';
import { FairQueue } from './fair-queue.js';
import { typedPlace, withPlaces } from './feedback.js';
import { SITE_LIMITS } from './limits.js';
import { refusal } from './refusal.js';
import { answerIn, bodyOf, QUESTION_PATH, type SiteEnv, sittingIn } from './requests.js';
import type { Site } from './site.js';
import { WorkBuilder } from './work.js';

const TypedText = v.pipe(
  v.string(),
  v.maxLength(SITE_LIMITS.runInputCharacters, `Give ${SITE_LIMITS.runInputCharacters} characters at most.`),
);
const RunSchema = v.object({ input: v.object({ code: v.optional(TypedText), stdin: v.optional(TypedText, '') }) });

function refuseTooComplex(error: unknown): never {
  throw error instanceof TooComplexError ? refusal(422, error.message) : error;
}

export function editorRoutes(site: Site): Hono<SiteEnv> {
  const routes = new Hono<SiteEnv>();
  // A class asks for type errors far more often than for marks. With a compiler and a queue of their own, no Check waits for them.
  const compiler = site.local.pools.shared('editor', () => openCompiler(1));
  const queue = new FairQueue(1, SITE_LIMITS.typeChecks);
  const works = new WorkBuilder(compiler, site.attempts, site.drafts);

  routes.post(`${QUESTION_PATH}/diagnostics`, async (c) => {
    const sitting = await sittingIn(site, c);
    const answer = await answerIn(c);
    const check = async (): Promise<DiagnosticsReply> => {
      const { files, borrowed } = await works.build(sitting, answer);
      const { diagnostics, checksTypes } = await diagnose(compiler, sitting.served.publicPlan, files);
      const typed = withPlaces(diagnostics, (place) => typedPlace(place, borrowed));
      // An error in code that came from another answer is shown on that answer's page.
      return {
        diagnostics: typed.filter(({ place }) => !place || Object.hasOwn(answer.files, place.file)),
        checksTypes,
      };
    };
    queue.admit(sitting.person);
    return c.json(await queue.run(sitting.person, check, c.req.raw.signal).catch(refuseTooComplex));
  });

  routes.post(`${QUESTION_PATH}/run`, async (c) => {
    const sitting = await sittingIn(site, c);
    const { served, question, person } = sitting;
    if (!question.customInput) throw refusal(404, 'This question has nothing to run.');
    const answer = await answerIn(c);
    const { input } = await bodyOf(c, RunSchema);
    const { signal } = c.req.raw;
    const run = async (): Promise<CustomRun> => {
      const { files, borrowed, refusal: why } = await site.works.build(sitting, answer);
      if (why !== undefined) throw refusal(422, why);
      const ran = await site.local.runCustom(served.publicPlan, { id: person, files }, question.id, { input, signal });
      return withPlaces(ran, (place) => typedPlace(place, borrowed));
    };
    site.queue.admit(person);
    return c.json(await site.queue.run(person, run, signal).catch(refuseTooComplex));
  });

  return routes;
}
