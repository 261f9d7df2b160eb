/** The percentage that is lost after so many earlier attempts. */
export type Regime = (earlierAttempts: number) => number;

/**
 * CodeRunner's penalty regime, such as "10, 20, ...", in the plain form that the course gives it. Past its end the last
 * entry repeats, or after a closing "..." the last difference does.
 */
export function readRegime(text: string): Regime {
  const entries = text.split(', ');
  const listed = entries.filter((entry) => entry !== '...').map(Number);
  const [beforeLast, last] = [listed.at(-2) ?? 0, listed.at(-1) ?? 0];
  const step = entries.includes('...') ? last - beforeLast : 0;
  return (earlierAttempts) => {
    if (earlierAttempts === 0) return 0;
    return Math.min(100, listed[earlierAttempts - 1] ?? last + step * (earlierAttempts - listed.length));
  };
}
