import { counted, cutText } from '../../model/show.js';
import type { Passage, Similarity, SimilarPair } from '../../model/similarity.js';
import { percent, SIMILARITY_CAUTION } from '../wording.js';
import { highlightLines } from './highlight.js';
import { bar, list, markup, section, sentence, type Markup } from './markup.js';
import { page } from './page.js';

const LONGEST_LINE = 300;

export function similarityHtml({ title, compared, pairs, notices }: Similarity): string {
  const body = markup`<header><div>
    <h1>${title}: similar code</h1>
    <p class="quiet">For staff: this page shows students' code. ${counted(compared, 'student')} compared, without the starter code and what most of the class shares.</p>
    </div></header>
    <main>
    <p class="callout open">${SIMILARITY_CAUTION}</p>
    ${section('Closest pairs', pairs.length > 0 ? pairs.map(pairHtml) : markup`<p>No two students are notably alike.</p>`)}
    ${notices.length > 0 && section('Notices', list(notices.map(sentence)))}
    </main>`;
  return page({ title: `${title}: similar code`, styles: ['code', 'similarity'], body });
}

function pairHtml({ students, score, matches }: SimilarPair, rank: number): Markup {
  const [left, right] = students.map(({ id, name }) => (name ? markup`<bdi>${name}</bdi> (${id})` : id));
  const sideBySide = matches.map(
    (passages) =>
      markup`<div class="match">${passages.map((passage, side) => passageHtml(passage, students[side]?.id))}</div>`,
  );
  return markup`<details class="card"${rank === 0 && markup` open`}>
    <summary><h3>${left} and ${right}</h3>${bar(score)}<strong class="number">${percent(score, 1)}</strong></summary>
    <p class="quiet">Shaded lines match once names, comments and layout are set aside.</p>
    ${sideBySide}
    </details>`;
}

function passageHtml({ file, firstLine, lines, matchingLines }: Passage, id: string | undefined): Markup {
  const matching = new Set(matchingLines);
  const items = highlightLines(lines.map((line) => cutText(line, LONGEST_LINE)).join('\n')).map(
    (code, at) => markup`<li${matching.has(firstLine + at) && markup` class="shared"`}><code>${code}</code></li>`,
  );
  return markup`<div class="file"><h4>${id}: ${file}</h4><ol class="code" start="${firstLine}">${items}</ol></div>`;
}
