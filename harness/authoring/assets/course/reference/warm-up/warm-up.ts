export function countVowels(text: string): number {
  return [...text.toLowerCase()].filter((letter) => 'aeiou'.includes(letter)).length;
}

export function countPasses(scores: number[], passMark: number): number {
  return scores.filter((score) => score >= passMark).length;
}
