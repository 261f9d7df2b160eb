// This file lists a student's code, with each error beside its line.
import { quotedLine } from '../../model/hand-marking.js';
import { describePlace, type Place, type Problem } from '../../model/problem.js';
import { counted } from '../../model/show.js';
import type { StudentView } from '../../model/student-view.js';
import { isCodeFile, type SourceFile } from '../../model/submission.js';
import { shownTests } from '../shown-tests.js';
import { DIAGNOSTIC_WORDS } from '../wording.js';
import type { ShowPlace } from './case-table.js';
import { highlightLines } from './highlight.js';
import { markup, sentence, type Content, type Markup } from './markup.js';

type Note = Problem & { label: string };

type Listable = Pick<StudentView, 'files' | 'diagnostics' | 'questions'>;

interface Listed {
  path: string;
  lines: Markup[];
  isCut: boolean;
}

// The first two limits apply to all the files of one page together.
const MOST_CHARACTERS = 200_000;
const MOST_LINES = 5_000;
const MOST_NOTES_ON_A_LINE = 5;

export interface CodeListing {
  listing: Content;
  showPlace: ShowPlace;
  /** The highlighted lines of a file, as far as it is listed. */
  linesOf(file: string): Markup[];
}

export function codeListing(view: Listable): CodeListing {
  const notes = notesByPlace(view);
  const linked = view.questions.flatMap(({ lookAt = [] }) => lookAt.map(({ place }) => place));
  const places = [...linked, ...[...notes.values()].map(([note]) => note?.place)];
  const files = listedFiles(view.files, new Set(places.map((place) => place?.file)));
  const unlisted = view.files.length - files.length;
  const showPlace: ShowPlace = (place) => {
    const at = files.findIndex(({ path }) => path === place.file);
    const isListed = place.line !== undefined && place.line >= 1 && place.line <= (files[at]?.lines.length ?? 0);
    return isListed ? markup`<a href="#f${at}-${place.line}">${describePlace(place)}</a>` : describePlace(place);
  };
  const listing = [
    files.map((file, at) => fileListing(file, at, notes, linked)),
    unlisted > 0 && markup`<p class="quiet">Not shown: ${counted(unlisted, 'other file')}.</p>`,
  ];
  return { listing, showPlace, linesOf: (file) => files.find(({ path }) => path === file)?.lines ?? [] };
}

/** A comment stands beside its line only if the line is as the marker saw it. The site may put a file in a folder. */
function markersNotes({ questions, files }: Omit<Listable, 'diagnostics'>): Note[] {
  return questions.flatMap(({ id, byHand }) =>
    (byHand?.lineComments ?? []).flatMap(({ file, line, code, text: message }) =>
      files
        .filter(({ path, text }) => `/${path}`.endsWith(`/${file}`) && quotedLine(text, line) === code)
        .map(({ path }) => ({ label: id, message, place: { file: path, line } })),
    ),
  );
}

function notesByPlace({ diagnostics, questions, files }: Listable): Map<string, Note[]> {
  const all: Note[] = [
    ...diagnostics.map(({ kind, message, place }) => ({ label: DIAGNOSTIC_WORDS[kind], message, place })),
    ...questions.flatMap((question) =>
      [question, ...shownTests(question).map(({ report }) => report)].flatMap((said) =>
        said?.message ? [{ label: question.id, message: said.message, place: said.place }] : [],
      ),
    ),
  ];
  const byPlace = new Map<string, Note[]>();
  for (const note of [...markersNotes({ questions, files }), ...all]) {
    if (!note.place) continue;
    const notes = byPlace.get(describePlace(note.place)) ?? [];
    if (notes.length < MOST_NOTES_ON_A_LINE && !notes.some(({ message }) => note.message.endsWith(message)))
      notes.push(note);
    byPlace.set(describePlace(note.place), notes);
  }
  return byPlace;
}

/** Files with errors come first, so that they are the last to be cut. */
function listedFiles(files: SourceFile[], withErrors: Set<string | undefined>): Listed[] {
  const ordered = files.filter(({ path }) => isCodeFile(path));
  ordered.sort((a, b) => Number(withErrors.has(b.path)) - Number(withErrors.has(a.path)));
  const listed: Listed[] = [];
  let [characters, lines] = [MOST_CHARACTERS, MOST_LINES];
  for (const { path, text } of ordered) {
    if (characters <= 0 || lines <= 0) break;
    const whole = text.replace(/\n$/, '');
    const shown = whole.slice(0, characters).split('\n', lines).join('\n');
    const highlighted = highlightLines(shown);
    listed.push({ path, lines: highlighted, isCut: shown.length < whole.length });
    characters -= shown.length;
    lines -= highlighted.length;
  }
  return listed;
}

function fileListing(
  { path, lines, isCut }: Listed,
  file: number,
  notes: Map<string, Note[]>,
  linked: Place[],
): Markup {
  const items = lines.map((code, at) => {
    const here = notes.get(`${path}:${at + 1}`);
    const isLinked = linked.some((place) => place.file === path && place.line === at + 1);
    if (!here) return markup`<li${isLinked && markup` id="f${file}-${at + 1}"`}><code>${code}</code></li>`;
    const said = here.map(({ label, message }) => markup`<p><strong>${label}:</strong> ${sentence(message)}</p>`);
    return markup`<li class="noted" id="f${file}-${at + 1}"><code>${code}</code>${said}</li>`;
  });
  return markup`<div class="file"><h3>${path}</h3><ol class="code">${items}</ol></div>
    ${isCut && markup`<p class="quiet">The rest of this file is too long to show.</p>`}`;
}
