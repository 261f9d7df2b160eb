// A sample: a score right on the pass mark is not counted, which only the random test shows.
export function countVowels(text: string): number {
  return text.match(/[aeiou]/gi)?.length ?? 0;
}

export function countPasses(scores: number[], passMark: number): number {
  let passes = 0;
  for (const score of scores) if (score > passMark) passes++;
  return passes;
}
