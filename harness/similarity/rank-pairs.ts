// Dolos's own index builds an object for every pair of students, which is too costly for a class of thousands. Here two
// students are compared only through the fingerprints that they share.

export interface RankedPair {
  left: number;
  right: number;
  score: number;
  /** The weight of what they share. */
  shared: number;
}

/** Fewer shared fingerprints than this are a line or two, which any two students may have in common. */
const FEWEST_SHARED = 8;
const LOWEST_SCORE = 0.2;
/** A large ring of copies would otherwise fill the list with its own pairs. */
const PARTNERS_EACH = 3;

/** Lists the students who have each fingerprint. It leaves out the fingerprints that most of the class has. */
export function holdersOf(hashesByStudent: number[][]): Map<number, number[]> {
  const holders = new Map<number, number[]>();
  for (const [student, hashes] of hashesByStudent.entries()) {
    for (const hash of hashes) {
      if (!holders.get(hash)?.push(student)) holders.set(hash, [student]);
    }
  }
  const most = Math.max(2, hashesByStudent.length / 2);
  return new Map([...holders].filter(([, students]) => students.length <= most));
}

/** Returns each student's closest partners, with the most alike pairs first. */
export function rankPairs(hashesByStudent: number[][], holders: Map<number, number[]>): RankedPair[] {
  const size = hashesByStudent.length;
  // A fingerprint of one student weighs the same as one that two share, so that small edits lower a score little.
  const weightOf = (students: number[]): number => Math.log(1 + size / Math.max(2, students.length));
  const heldBy = hashesByStudent.map((hashes) =>
    hashes.map((hash) => holders.get(hash)).filter((held) => held !== undefined),
  );
  const totals = heldBy.map((held) => held.reduce((sum, students) => sum + weightOf(students), 0));
  const pairs = new Map<number, RankedPair>();
  for (const [student, held] of heldBy.entries()) {
    const [weights, counts] = [new Float64Array(size), new Uint32Array(size)];
    for (const students of held) {
      const weight = weightOf(students);
      for (const other of students) {
        weights[other]! += weight;
        counts[other]!++;
      }
    }
    const partners: RankedPair[] = [];
    for (const [other, shared] of weights.entries()) {
      const score = Math.round((2_000 * shared) / (totals[student]! + totals[other]!)) / 1_000;
      if (other === student || counts[other]! < FEWEST_SHARED || score < LOWEST_SCORE) continue;
      const [left, right] = student < other ? [student, other] : [other, student];
      partners.push({ left, right, score, shared: Math.round(shared) });
    }
    for (const pair of partners.sort(byLikeness).slice(0, PARTNERS_EACH))
      pairs.set(pair.left * size + pair.right, pair);
  }
  return [...pairs.values()].sort(byLikeness);
}

function byLikeness(a: RankedPair, b: RankedPair): number {
  return b.score - a.score || b.shared - a.shared || a.left - b.left || a.right - b.right;
}
