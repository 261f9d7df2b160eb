/** How often something happened: among the reference's runs, and among the submission's. */
export type Counts = [reference: number, student: number];

const logFactorials = [0];

function logFactorial(n: number): number {
  for (let next = logFactorials.length; next <= n; next++)
    logFactorials.push(logFactorials[next - 1]! + Math.log(next));
  return logFactorials[n]!;
}

function logChoose(n: number, k: number): number {
  return logFactorial(n) - logFactorial(k) - logFactorial(n - k);
}

/**
 * Fisher's exact test: twice the chance that the `hits` would be shared at least this unevenly, were they dealt at
 * random among all `runs`.
 */
export function fisherTest(hits: Counts, runs: Counts): number {
  const more = hits[0] * runs[1] >= hits[1] * runs[0] ? 0 : 1;
  const [own, other] = [runs[more], runs[1 - more]!];
  const all = hits[0] + hits[1];
  let term = Math.exp(logChoose(own, hits[more]) + logChoose(other, all - hits[more]) - logChoose(own + other, all));
  let tail = 0;
  for (let k = hits[more]; term > tail * Number.EPSILON; k++) {
    tail += term;
    term *= ((own - k) * (all - k)) / ((k + 1) * (other - all + k + 1));
  }
  return Math.min(1, 2 * tail);
}
