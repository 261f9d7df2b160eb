import { groupBy } from '../model/group-by.js';
import type { Passage } from '../model/similarity.js';
import type { Fingerprint } from './fingerprints.js';
import type { ComparedUnit } from './tokens.js';

const MOST_MATCHES = 20;
const MOST_LINES = 150;
const FEWEST_SHARED = 2;

/** Each unit on the left beside the one on the right that it shares most with. */
export function matchesOf(left: Fingerprint[], right: Fingerprint[]): [Passage, Passage][] {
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
  const matchingLines = linesCovered(
    unit,
    own.filter(({ hash }) => hashes.has(hash)),
  );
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
