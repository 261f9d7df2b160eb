import { WinnowFilter } from '@dodona/dolos-core';
import { withCpuLimit } from '../isolate/cpu-limit.js';
import { isCodeFile, type SourceFile } from '../model/submission.js';
import { unitsOf, type ComparedUnit } from './tokens.js';

/** A fingerprint is the hash of a run of tokens that Dolos's winnowing has selected. */
export interface Fingerprint {
  hash: number;
  unit: ComparedUnit;
  start: number;
  stop: number;
}

/** A shared run of RUN + WINDOW - 1 tokens is sure to be found, and one below RUN never is. */
const RUN = 14;
const WINDOW = 3;
export const MOST_CHARACTERS = 200_000;
const MOST_PARSE_MS = 5_000;

export function fingerprintsOf(units: ComparedUnit[], window = WINDOW): Fingerprint[] {
  const filter = new WinnowFilter(RUN, window);
  return units.flatMap((unit) =>
    filter.fingerprints(unit.tokens).map(({ hash, start, stop }) => ({ hash, unit, start, stop })),
  );
}

/** Hashes every run of the starter code, since winnowing may select any of them in a student's copy. */
export function givenHashes(given: SourceFile[]): Set<number> {
  const units = given.flatMap((file) => readUnits([file]).units);
  return new Set(fingerprintsOf(units, 1).map(({ hash }) => hash));
}

/** Parses one student's code, and lists the files that are too long or too deeply nested to parse. */
export function readUnits(files: SourceFile[]): { units: ComparedUnit[]; unread: string[] } {
  const read: ComparedUnit[][] = [];
  const unread: string[] = [];
  let room = MOST_CHARACTERS;
  for (const file of files.filter(({ path }) => isCodeFile(path))) {
    const units = file.text.length <= room ? parseOrGiveUp(file) : undefined;
    if (units) read.push(units);
    else unread.push(file.path);
    if (file.text.length <= room) room -= file.text.length;
  }
  return { units: read.flat(), unread };
}

/** Nesting can overflow the parser's stack, or make it try every reading of every bracket. */
function parseOrGiveUp(file: SourceFile): ComparedUnit[] | undefined {
  const parse = (): ComparedUnit[] => {
    // The parser clears its state only at the end of a file, and the last try may have been interrupted.
    unitsOf({ path: 'empty.ts', text: '' });
    return unitsOf(file);
  };
  try {
    return withCpuLimit(MOST_PARSE_MS, parse)?.result;
  } catch {
    return undefined;
  }
}
