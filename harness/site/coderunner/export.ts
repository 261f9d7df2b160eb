// Exports an assignment as CodeRunner questions that this site marks. Of each question, it takes only what a kit holds.
import { resolve } from 'node:path';
import { readAssignment } from '../../assignment/read-assignment.js';
import { type LocalEngine, withEngine } from '../../engine/local-engine.js';
import { writeGivenFile } from '../../files/write-given-file.js';
import { kindOf, referenceSources } from '../../kinds/index.js';
import { InputError } from '../../model/problem.js';
import { counted } from '../../model/show.js';
import type { Assignment } from '../../model/spec.js';
import { isCodeFile } from '../../model/submission.js';
import { promptHtml } from '../../report/html/feedback-html.js';
import { markup } from '../../report/html/markup.js';
import { Database } from '../database.js';
import type { CodeRunnerOptions } from '../options.js';
import { checkedUrl } from '../serve.js';
import { prepareToServe, type ServedAssignment, type ServedQuestion } from '../served-assignment.js';
import { fileInBox, jobTemplate } from './job.js';
import { newKey, revokeKeys, saveKey } from './keys.js';
import { type CodeRunnerQuestion, moodleXml } from './moodle-xml.js';

function whyLeftOut(served: ServedAssignment, question: ServedQuestion): string | undefined {
  if (kindOf(question.planned).isMarkedByHand)
    return "staff mark it. Add it to the quiz as one of Moodle's essay questions";
  return fileInBox(served, question) ? undefined : 'its answer has several files, and CodeRunner has one answer box';
}

/** The part of the reference that answers the question, if that alone earns full marks. */
async function sampleAnswerOf(
  served: ServedAssignment,
  question: ServedQuestion,
  engine: LocalEngine,
): Promise<string | undefined> {
  const { assignment, plan } = served;
  const { path } = fileInBox(served, question)!;
  const name = question.startAt.name;
  let text = assignment.reference.find((file) => file.path === path)?.text;
  if (name !== undefined) {
    const others = [{ question: question.id, asked: [name], files: referenceSources(assignment) }];
    const { files } = await engine.pools.compiler.run('joinAnswers', {
      files: [{ path, text: '' }],
      others,
      asked: [],
      called: [name],
    });
    text = files[0]?.text.replaceAll(` // From the answer to ${question.id}.`, '').replace(/^\};$/gm, '}');
  }
  if (text === undefined) return undefined;
  const { questions } = await engine.mark(
    plan,
    { id: 'sample', files: [{ path, text }] },
    { questions: [question.id] },
  );
  return questions[0]?.status === 'correct' ? text : undefined;
}

function toCodeRunner(served: ServedAssignment, question: ServedQuestion, key: string): CodeRunnerQuestion {
  const { id, planned, instructions } = question;
  const kind = kindOf(planned);
  const shown = served.publicPlan.questions.find((one) => one.id === id);
  const examples = (shown && kind.shownExamples?.(shown)) ?? [];
  const paragraphs = [planned.prompt, ...(examples.length > 0 ? [] : instructions)];
  const givenFiles = served.givenFiles
    .filter(({ path }) => isCodeFile(path))
    .map(({ path, text }) => markup`<details><summary>${path}</summary><pre>${text}</pre></details>`);
  const starter = fileInBox(served, question)!;
  return {
    name: `${served.assignment.title}: ${id}`,
    text: markup`${promptHtml(paragraphs.join('\n\n'))}${givenFiles}`,
    marks: planned.marks,
    penalties: served.assignment.penalties ?? '0',
    starter: starter.text,
    // A file apart from the solution, such as a student's suite, has nothing to run on at Precheck.
    hasPrecheck: (served.plan.projectFiles ?? served.plan.solutionFiles).includes(starter.path),
    examples,
    template: jobTemplate(served, question, key),
  };
}

/** The settings that only Moodle can apply in a quiz. */
function settingsLeftToMoodle({ due, opens, disputes, questions }: Assignment): string[] {
  const bonus = questions.filter((question) => question.bonus).map(({ id }) => id);
  return [
    (due ?? opens) && "The assignment's times and late penalty are not exported. Set the quiz's own times.",
    bonus.length > 0 && `Moodle has no bonus questions, so ${bonus.join(', ')} will count towards the quiz's maximum.`,
    disputes === 'hold' && 'In Moodle no mark is held for a dispute, since the site keeps none of these answers.',
  ].filter((notice) => typeof notice === 'string');
}

function addressNotices(url: string): string[] {
  const { port, hostname } = new URL(url);
  const isPrivate = /^(localhost|\[::1\]|(127|10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+)$/.test(hostname);
  return port !== '' || isPrivate
    ? [`By default Moodle reaches only ports 80 and 443 of public addresses. Its administrator must allow ${url}.`]
    : [];
}

export async function exportToCodeRunner(options: CodeRunnerOptions): Promise<{ notices: string[] }> {
  const course = resolve(options.course ?? '.');
  const url = checkedUrl(options.url);
  const assignment = await readAssignment(course, options.assignment);
  return withEngine(async (engine) => {
    const served = await prepareToServe(assignment, engine, engine);
    const kept = served.questions.filter((question) => !whyLeftOut(served, question));
    const notices = served.questions
      .filter((question) => !kept.includes(question))
      .map((question) => `${question.id} is left out, because ${whyLeftOut(served, question)}.`);
    if (kept.length === 0)
      throw new InputError([...notices, 'No question is left, so nothing was written.'].join('\n'));

    const key = newKey();
    const questions: CodeRunnerQuestion[] = [];
    for (const question of kept) {
      const sampleAnswer = options.sampleAnswers ? await sampleAnswerOf(served, question, engine) : undefined;
      if (options.sampleAnswers && sampleAnswer === undefined)
        notices.push(`${question.id} has no sample answer, because no one file of the reference answers it.`);
      questions.push({ ...toCodeRunner(served, question, key), sampleAnswer });
    }
    const xml = await moodleXml(questions, { url, key });
    const database = Database.open(course);
    try {
      database.transaction(() => {
        const revoked = options.revokeKeys ? revokeKeys(database, assignment.name) : 0;
        if (revoked > 0) notices.push(`Revoked ${counted(revoked, 'earlier key')} of ${assignment.name}.`);
        saveKey(database, assignment.name, key);
        writeGivenFile(options.out, xml, { isSecret: true });
      });
    } finally {
      database.close();
    }
    return { notices: [...notices, ...settingsLeftToMoodle(assignment), ...addressNotices(url)] };
  });
}
