import { shortDigestOf } from '../files/digest.js';
import { missingWallNotes, type Results, type StudentResult } from '../model/results.js';
import { counted } from '../model/show.js';
import { isPastDue, studentView, type StudentView } from '../model/student-view.js';
import { showTime } from '../model/time.js';
import { inline } from '../report/markdown-text.js';
import {
  classMarkdownParts,
  joinParts,
  paragraphs,
  studentMarkdownParts,
  type MarkdownParts,
} from '../report/markdown.js';
import type { Destination, PlatformClient, PostedComment } from './platforms/platform.js';

/** A comment holds one student's report or the class summary, in parts that can be cut to a platform's limit. */
export interface Comment extends MarkdownParts {
  /** The marker is an invisible first line. A later run finds the comment by it, and updates that comment. */
  marker: string;
  view?: StudentView;
}

const NOTE_BYTES = 300;

function markerOf(...names: string[]): string {
  return `<!-- seedmark ${shortDigestOf(names, 16)} -->`;
}

export function classComment(results: Results): Comment {
  const { heading, parts } = classMarkdownParts(results);
  return { marker: markerOf(results.assignment), heading, parts: [...parts, ...missingWallNotes(results.run.walls)] };
}

export function studentComment(results: Results, student: StudentResult, release: boolean): Comment {
  const due = student.due ?? results.due;
  const counterexamples = release || isPastDue(results, student);
  const view = studentView(results, student, { counterexamples });
  const { heading, parts } = studentMarkdownParts(view);
  const tests = student.questions.flatMap((question) => question.tests);
  const isWaiting =
    !counterexamples && tests.some(({ kind, hidden, report }) => kind === 'random' && !hidden && report);
  const when = due ? `the due time, ${inline(showTime(due, results))}` : 'your instructor releases them';
  const note = isWaiting && `The inputs on which random tests failed are held back until ${when}.`;
  return { marker: markerOf(results.assignment, student.id), heading: paragraphs([heading, note]), parts, view };
}

/** Renders a comment in at most `bytes`. A longer one is cut after a whole question, and says what is left out. */
export function fitComment({ marker, heading, parts, view }: Comment, bytes: number): string {
  const whole = joinParts({ heading: marker, parts: [heading, ...parts] });
  if (Buffer.byteLength(whole) <= bytes) return whole;
  const room = bytes - NOTE_BYTES;
  // The heading has no code fence, so it can be cut after any line.
  const opening = asManyAsFit(paragraphs([marker, heading]).split('\n'), room).join('\n');
  const kept = asManyAsFit(parts, room - Buffer.byteLength(opening));
  const rest = `${parts.length - kept.length} of ${counted(parts.length, view ? 'question' : 'part')}`;
  const note = `**This report is too long to post whole, and was cut here.** Left out: ${rest}. The instructor has the full report.`;
  return joinParts({ heading: opening, parts: [...kept, note] });
}

function asManyAsFit(pieces: string[], bytes: number): string[] {
  let left = bytes;
  const end = pieces.findIndex((piece) => (left -= Buffer.byteLength(`${piece}\n\n`)) < 0);
  return end < 0 ? pieces : pieces.slice(0, end);
}

interface PostOutcome {
  outcome: 'posted' | 'updated' | 'unchanged';
  url?: string;
}

/** Posts a comment, or updates the one of ours that starts with the same line. */
export async function postOrUpdate(
  { api, thread, isOurs }: PlatformClient,
  destination: Destination,
  body: string,
  { skipUnchanged }: { skipUnchanged: boolean },
): Promise<PostOutcome> {
  const { listPath, createPath, update } = await thread(destination);
  const marker = body.slice(0, body.indexOf('\n'));
  const find = async (): Promise<PostedComment | undefined> => {
    for await (const comment of api.list<PostedComment>(listPath)) {
      if (comment.body?.startsWith(marker) && (await isOurs(comment))) return comment;
    }
    return undefined;
  };

  const earlier = await find();
  if (!earlier) {
    const posted = await api.send({ method: 'POST', url: (await createPath?.()) ?? listPath, body: { body } }, find);
    return { outcome: 'posted', url: posted.html_url };
  }
  if (skipUnchanged && earlier.body?.trim() === body.trim()) return { outcome: 'unchanged', url: earlier.html_url };
  await api.send({ ...update(earlier.id), body: { body } });
  return { outcome: 'updated', url: earlier.html_url };
}
