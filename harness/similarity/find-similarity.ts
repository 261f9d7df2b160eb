import type { Results } from '../model/results.js';
import type { Similarity } from '../model/similarity.js';

/** Ranks the pairs of students whose code is alike. The TypeScript parser loads at the first call. */
export async function findSimilarity(results: Results): Promise<Similarity> {
  const { compareClass } = await import('./compare-class.js');
  return compareClass(results);
}
