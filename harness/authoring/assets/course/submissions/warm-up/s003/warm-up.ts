// A sample: capitals are missed, and countPasses is not written.
export function countVowels(text: string): number {
  return text.match(/[aeiou]/g)?.length ?? 0;
}
