// The part of a page question that students may hold: its examples, with what the reference's page showed in them.
import { posix } from 'node:path';
import { InputError } from '../../model/problem.js';
import type { SourceFile } from '../../model/submission.js';
import type { KitContext, PublicPart } from '../kind.js';
import { codeBlock, codeSpan } from '../markdown.js';
import { finalStateText } from './describe.js';
import { sharedFiles } from './site.js';
import { stepsText } from './steps.js';
import type { PagePlan } from './types.js';

export function onlyExamples(question: PagePlan): PagePlan {
  const { kind, id, prompt, marks, digest, page, observe, allOrNothing } = question;
  const tests = question.tests.filter(({ example }) => example).map((test) => ({ ...test, display: 'show' as const }));
  const testsLeftOut = (question.testsLeftOut ?? 0) + question.tests.length - tests.length;
  return { kind, id, prompt, marks, digest, page, observe, allOrNothing, tests, testsLeftOut };
}

function instructionsFor(question: PagePlan): string[] {
  const { page, observe, tests } = question;
  const examples = tests.filter(({ kind }) => kind !== 'random');
  return [
    `Your page is ${codeSpan(page)}. After each step, marking looks at ${observe.map(({ select }) => codeSpan(select)).join(', ')}.`,
    ...examples.flatMap(({ name, cases }) =>
      cases.flatMap((one) => [
        `**${name}**`,
        codeBlock(`${stepsText(page, one.input.steps)}\n\nThe page then shows:\n${finalStateText(question, one)}`),
      ]),
    ),
  ];
}

/** A page and a script with nothing of the reference's in them. */
function emptyPage(page: string): SourceFile[] {
  const html = [
    '<!doctype html>',
    '<html lang="en">',
    '<meta charset="utf-8">',
    '<title>My page</title>',
    '<script type="module" src="main.js"></script>',
  ];
  return [
    { path: page, text: `${html.join('\n')}\n` },
    { path: posix.join(posix.dirname(page), 'main.ts'), text: "// Write the page's script here.\n" },
  ];
}

export async function publicPart(whole: PagePlan[], { assignment, plan }: KitContext): Promise<PublicPart<PagePlan>> {
  if (assignment.run && 'page' in assignment.run) {
    const message = 'A kit holds the page that "run" names, and students must write their own. Remove "run".';
    throw new InputError([{ place: { file: `questions/${assignment.name}/assignment.json` }, message }]);
  }
  const { given } = sharedFiles(plan);
  const questions = whole.map(onlyExamples);
  const pages = [...new Set(whole.map(({ page }) => page))];
  const emptyScripts = plan.solutionFiles.map((path) => ({ path, text: "// Write the page's script here.\n" }));
  const own = pages.flatMap((page) => (assignment.support.includes(page) ? emptyScripts : emptyPage(page)));
  const bare = questions.filter(({ tests }) => tests.length === 0).map(({ id }) => id);
  return {
    questions: questions.map((planned) => ({ planned, instructions: instructionsFor(planned) })),
    shared: { given },
    files: given.filter(({ isBinary }) => isBinary).map(({ path, body }) => ({ path, text: '', base64: body })),
    filesToWrite: assignment.starter ? [] : [...new Map(own.map((file) => [file.path, file])).values()],
    notices:
      bare.length > 0 ? [`Students have no example to run for ${bare.join(', ')}. Set "example": true on a test.`] : [],
  };
}
