import type { Results } from '../model/results.js';
import { counted } from '../model/show.js';
import type { Similarity, SimilarPair } from '../model/similarity.js';
import { fingerprintsOf, givenHashes, MOST_CHARACTERS, readUnits, type Fingerprint } from './fingerprints.js';
import { matchesOf } from './matches.js';
import { holdersOf, rankPairs } from './rank-pairs.js';

const MOST_PAIRS = 100;

export function compareClass({ assignment, title, students, given }: Results): Similarity {
  const ignored = givenHashes(given);
  const givenTexts = new Set(given.map(({ text }) => text));
  const notices: string[] = [];
  // Only the hashes are kept of each student. The few who end up in a pair are read again.
  const authors = students.flatMap(({ id, name, files: all }) => {
    const files = all.filter(({ text }) => !givenTexts.has(text));
    const { units, unread } = readUnits(files);
    if (unread.length > 0) notices.push(unreadNotice(id, unread));
    const hashes = [...new Set(fingerprintsOf(units).map(({ hash }) => hash))].filter((hash) => !ignored.has(hash));
    return hashes.length > 0 ? [{ id, name, hashes, files: files.filter(({ path }) => !unread.includes(path)) }] : [];
  });
  const hashesByStudent = authors.map(({ hashes }) => hashes);
  const holders = holdersOf(hashesByStudent);
  const ranked = rankPairs(hashesByStudent, holders);
  if (ranked.length > MOST_PAIRS)
    notices.push(`Only the ${MOST_PAIRS} closest of ${counted(ranked.length, 'pair')} are listed.`);

  const ownFingerprints = (author: number): Fingerprint[] =>
    fingerprintsOf(readUnits(authors[author]!.files).units).filter(({ hash }) => holders.has(hash));
  const who = (author: number): SimilarPair['students'][0] => ({
    id: authors[author]!.id,
    name: authors[author]!.name,
  });
  const pairs = ranked.slice(0, MOST_PAIRS).map(({ left, right, score }): SimilarPair => {
    return {
      students: [who(left), who(right)],
      score,
      matches: matchesOf(ownFingerprints(left), ownFingerprints(right)),
    };
  });
  return { assignment, title, compared: authors.length, pairs, notices };
}

function unreadNotice(id: string, paths: string[]): string {
  const more = paths.length > 1 ? ` and ${counted(paths.length - 1, 'more file')}` : '';
  return `${id}: left out ${paths[0]}${more}, as too deeply nested or past ${counted(MOST_CHARACTERS, 'character')} of code.`;
}
