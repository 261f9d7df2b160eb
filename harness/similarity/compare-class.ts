import { groupBy } from '../model/group-by.js';
import type { Results, StudentResult } from '../model/results.js';
import { counted } from '../model/show.js';
import type { Passage, Similarity, SimilarPair } from '../model/similarity.js';
import { isCodeFile } from '../model/submission.js';
import { fingerprintsOf, givenHashes, MOST_CHARACTERS, readUnits, type Fingerprint } from './fingerprints.js';
import { holdersOf, rankPairs } from './rank-pairs.js';
import type { ComparedUnit } from './tokens.js';

const MOST_PAIRS = 100;
const MOST_MATCHES = 20;
const MOST_LINES = 150;
const FEWEST_SHARED = 2;
/** The students' whole files are given up to this many characters in all, so that the page stays quick to open. */
const MOST_WHOLE_CODE = 4_000_000;

export function compareClass({ assignment, title, students, given }: Results): Similarity {
  const ignored = givenHashes(given);
  const givenTexts = new Set(given.map(({ text }) => text));
  const notices: string[] = [];
  // Only the hashes are kept of each student. The few who end up in a pair are read again.
  const authors = oneForEachGroup(students).flatMap(({ id, name, group, files: all }) => {
    const files = all.filter(({ text }) => !givenTexts.has(text));
    const { units, unread } = readUnits(files);
    if (unread.length > 0) notices.push(unreadNotice(id, unread));
    const hashes = [...new Set(fingerprintsOf(units).map(({ hash }) => hash))].filter((hash) => !ignored.has(hash));
    const read = files.filter(({ path }) => !unread.includes(path));
    return hashes.length > 0 ? [{ who: { id, name }, group, hashes, files: read }] : [];
  });
  const hashesByStudent = authors.map(({ hashes }) => hashes);
  const holders = holdersOf(hashesByStudent);
  const ranked = rankPairs(hashesByStudent, holders).filter(
    ({ left, right }) => authors[left]!.group === undefined || authors[left]!.group !== authors[right]!.group,
  );
  if (students.some(({ group }) => group !== undefined))
    notices.push("A group's work is listed under one member, and members are not compared with each other.");
  if (ranked.length > MOST_PAIRS)
    notices.push(`Only the ${MOST_PAIRS} closest of ${counted(ranked.length, 'pair')} are listed.`);

  const ownFingerprints = (author: number): Fingerprint[] =>
    fingerprintsOf(readUnits(authors[author]!.files).units).filter(({ hash }) => holders.has(hash));
  const pairs = ranked.slice(0, MOST_PAIRS).map(({ left, right, score }): SimilarPair => {
    const matches = matchesOf(ownFingerprints(left), ownFingerprints(right));
    return { students: [authors[left]!.who, authors[right]!.who], score, matches };
  });
  const paired = [...new Set(ranked.slice(0, MOST_PAIRS).flatMap(({ left, right }) => [left, right]))];
  let room = MOST_WHOLE_CODE;
  const code = paired
    .map((author) => ({
      id: authors[author]!.who.id,
      files: authors[author]!.files.filter(({ path }) => isCodeFile(path)),
    }))
    .filter(({ files }) => (room -= files.reduce((sum, { text }) => sum + text.length, 0)) >= 0);
  if (code.length < paired.length)
    notices.push(
      `The whole code is given only for the ${code.length} students of the closest pairs, as it is so long.`,
    );
  return { assignment, title, compared: authors.length, pairs, code, notices };
}

/** Members who share their group's work would each repeat its pairs, and make its code seem common. */
function oneForEachGroup(students: StudentResult[]): StudentResult[] {
  const alike = groupBy(students, (student) =>
    student.group === undefined ? student : JSON.stringify([student.group, student.files]),
  );
  return [...alike.values()].map(([first]) => first);
}

function unreadNotice(id: string, paths: string[]): string {
  const more = paths.length > 1 ? ` and ${counted(paths.length - 1, 'more file')}` : '';
  return `${id}: left out ${paths[0]}${more}, as too deeply nested or past ${counted(MOST_CHARACTERS, 'character')} of code.`;
}

/** Pairs each unit on the left with the unit on the right that shares the most fingerprints with it. */
function matchesOf(left: Fingerprint[], right: Fingerprint[]): [Passage, Passage][] {
  const rightByHash = groupBy(right, ({ hash }) => hash);
  const rightByUnit = groupBy(right, ({ unit }) => unit);
  const found = [...groupBy(left, ({ unit }) => unit).values()].flatMap((own) => {
    const alike = [...new Set(own.map(({ hash }) => hash))].flatMap(
      (hash) => rightByHash.get(hash)?.slice(0, MOST_MATCHES) ?? [],
    );
    const [best] = [...groupBy(alike, ({ unit }) => unit)].sort(([, a], [, b]) => b.length - a.length);
    if (!best || best[1].length < FEWEST_SHARED) return [];
    return [{ own, other: rightByUnit.get(best[0]) ?? [], strength: best[1].length }];
  });
  return found
    .sort((a, b) => b.strength - a.strength)
    .slice(0, MOST_MATCHES)
    .map(({ own, other }) => [passageOf(own, other), passageOf(other, own)]);
}

/** `own` are the fingerprints of one unit. A long one is shown from just above its first matching line. */
function passageOf(own: Fingerprint[], other: Fingerprint[]): Passage {
  const unit: ComparedUnit = own[0]!.unit;
  const hashes = new Set(other.map(({ hash }) => hash));
  const shared = own.filter(({ hash }) => hashes.has(hash));
  const matchingLines = linesCovered(unit, shared);
  const isLong = unit.lastLine - unit.firstLine >= MOST_LINES;
  const firstLine = isLong ? Math.max(unit.firstLine, (matchingLines[0] ?? 0) - 3) : unit.firstLine;
  const lastLine = Math.min(unit.lastLine, firstLine + MOST_LINES - 1);
  return {
    file: unit.file.path,
    firstLine,
    lines: unit.file.text.split('\n', lastLine).slice(firstLine - 1),
    matchingLines: matchingLines.filter((line) => line <= lastLine),
  };
}

/** A line without tokens, such as a closing brace, goes with the line above it. */
function linesCovered(unit: ComparedUnit, fingerprints: Fingerprint[]): number[] {
  const covered = new Set(fingerprints.flatMap(({ start, stop }) => unit.lines.slice(start, stop + 1)));
  const withTokens = new Set(unit.lines);
  for (let line = unit.firstLine; line <= unit.lastLine; line++) {
    if (!withTokens.has(line) && covered.has(line - 1)) covered.add(line);
  }
  return [...covered].sort((a, b) => a - b);
}
