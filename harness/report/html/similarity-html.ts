import { counted, cutText } from '../../model/show.js';
import type { Passage, Similarity, SimilarPair } from '../../model/similarity.js';
import type { SourceFile } from '../../model/submission.js';
import { percent, SIMILARITY_CAUTION } from '../wording.js';
import { highlightLines } from './highlight.js';
import { bar, list, markup, section, sentence, type Content, type Markup } from './markup.js';
import { page } from './page.js';

const LONGEST_LINE = 300;

/** The page holds the whole code itself, so that its links work wherever it is written or sent. */
interface WholeCode {
  id: string;
  files: SourceFile[];
  anchor: string;
  /** The anchors of the lines that a passage links to. */
  linked: Set<string>;
}

export function similarityHtml({ title, compared, pairs, code = [], notices }: Similarity): string {
  const wholes = new Map(
    code.map((one, at): [string, WholeCode] => [one.id, { ...one, anchor: `code-${at + 1}`, linked: new Set() }]),
  );
  const closest = pairs.map((pair, rank) => pairHtml(pair, rank, wholes));
  const body = markup`<header><div>
    <h1>${title}: similar code</h1>
    <p class="quiet">For staff: this page shows students' code. ${counted(compared, 'student')} compared, without the starter code and what most of the class shares.</p>
    </div></header>
    <main>
    <p class="callout open">${SIMILARITY_CAUTION}</p>
    ${section('Closest pairs', pairs.length > 0 ? closest : markup`<p>No two students are notably alike.</p>`)}
    ${notices.length > 0 && section('Notices', list(notices.map(sentence)))}
    ${[...wholes.values()].map(wholeCodeHtml)}
    </main>`;
  return page({ title: `${title}: similar code`, styles: ['code', 'similarity'], body });
}

function pairHtml({ students, score, matches }: SimilarPair, rank: number, wholes: Map<string, WholeCode>): Markup {
  const [left, right] = students.map(({ id, name }) => (name ? markup`<bdi>${name}</bdi> (${id})` : id));
  const links = students
    .flatMap(({ id }) => wholes.get(id) ?? [])
    .map(({ id, anchor }) => markup`<a href="#${anchor}">All the code of ${id}</a> `);
  const sideBySide = matches.map((passages) => {
    const sides = students.map(({ id }, side) => passageHtml(passages[side]!, id, wholes.get(id)));
    return markup`<div class="match">${sides}</div>`;
  });
  return markup`<details class="card"${rank === 0 && markup` open`}>
    <summary><h3>${left} and ${right}</h3>${bar(score)}<strong class="number">${percent(score, 1)}</strong></summary>
    <p class="quiet">Shaded lines match once names, comments and layout are set aside.</p>
    ${links.length > 0 && markup`<p class="whole-links">${links}</p>`}
    ${sideBySide}
    </details>`;
}

function passageHtml({ file, firstLine, lines, matchingLines }: Passage, id: string, whole?: WholeCode): Markup {
  const matching = new Set(matchingLines);
  const items = highlightLines(lines.map((line) => cutText(line, LONGEST_LINE)).join('\n')).map(
    (code, at) => markup`<li${matching.has(firstLine + at) && markup` class="shared"`}><code>${code}</code></li>`,
  );
  const name = whole ? markup`<a href="#${linkTo(whole, file, firstLine)}">${file}</a>` : file;
  return markup`<div class="file"><h4>${id}: ${name}</h4><ol class="code" start="${firstLine}">${items}</ol></div>`;
}

function lineAnchor({ anchor, files }: WholeCode, file: string, line: number): string {
  return `${anchor}-${files.findIndex(({ path }) => path === file) + 1}-${line}`;
}

/** Returns a line's anchor, and notes that the listing needs it. */
function linkTo(whole: WholeCode, file: string, line: number): string {
  const anchor = lineAnchor(whole, file, line);
  whole.linked.add(anchor);
  return anchor;
}

/** similarity.css shows this only after a link to it has been followed. */
function wholeCodeHtml(whole: WholeCode): Markup {
  const listing = ({ path, text }: SourceFile): Content => {
    const items = highlightLines(text.replace(/\n$/, '')).map((code, at) => {
      const anchor = lineAnchor(whole, path, at + 1);
      return markup`<li${whole.linked.has(anchor) && markup` id="${anchor}"`}><code>${code}</code></li>`;
    });
    return markup`<div class="file"><h3>${path}</h3><ol class="code">${items}</ol></div>`;
  };
  return markup`<section class="whole" id="${whole.anchor}"><h2>All the code of ${whole.id}</h2>
    <p class="quiet">Your browser's Back button returns to the pair.</p>
    ${whole.files.map(listing)}</section>\n`;
}
