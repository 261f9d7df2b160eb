import { diffArrays } from 'diff/lib/diff/array.js';

/** A chunk is a run of items in which two sequences either agree or differ. */
export interface DiffChunk {
  same: boolean;
  expected: string[];
  got: string[];
}

// The search costs about items × edits. Past these limits, all from the first difference to the last is one chunk.
const MOST_ITEMS = 4_000;
const MOST_EDITS = 60;

export function align(expected: string[], got: string[]): DiffChunk[] {
  const shorter = Math.min(expected.length, got.length);
  let head = 0;
  while (head < shorter && expected[head] === got[head]) head++;
  let tail = 0;
  while (tail < shorter - head && expected.at(-1 - tail) === got.at(-1 - tail)) tail++;
  const middleOf = (items: string[]): string[] => items.slice(head, items.length - tail);
  return joinNeighbours([
    agreed(expected.slice(0, head)),
    ...alignMiddle(middleOf(expected), middleOf(got)),
    agreed(expected.slice(expected.length - tail)),
  ]);
}

const agreed = (items: string[]): DiffChunk => ({ same: true, expected: items, got: [...items] });

function alignMiddle(expected: string[], got: string[]): DiffChunk[] {
  // Two items that swapped places read better as two changes than as an insertion and a deletion.
  if (expected.length === got.length) {
    const changes = expected.filter((item, index) => item !== got[index]).length;
    if (changes <= 2 || changes <= expected.length / 4) {
      return expected.map((item, index) => ({ same: item === got[index], expected: [item], got: [got[index] ?? ''] }));
    }
  }
  const edits = expected.length + got.length <= MOST_ITEMS && diffArrays(expected, got, { maxEditLength: MOST_EDITS });
  if (!edits) return [{ same: false, expected, got }];
  return edits.map(({ added, removed, value }) =>
    added || removed ? { same: false, expected: removed ? value : [], got: added ? value : [] } : agreed(value),
  );
}

export function joinNeighbours(chunks: DiffChunk[]): DiffChunk[] {
  const joined: DiffChunk[] = [];
  for (const chunk of chunks) {
    const last = joined.at(-1);
    if (chunk.expected.length + chunk.got.length === 0) continue;
    if (last?.same !== chunk.same) joined.push(chunk);
    else for (const side of ['expected', 'got'] as const) chunk[side].forEach((item) => last[side].push(item));
  }
  return joined;
}
