/**
 * V8 flags that make code run `times` as long as usual before it is optimised. Seedmark's processes are short-lived and
 * run much code only a few times, so early optimising costs more than it saves. V8 sometimes renames these flags, so the
 * caller must be able to start without them.
 */
export function lateOptimiser(times: number): string[] {
  return parseInt(process.versions.v8) < 12
    ? [`--interrupt-budget=${66_000 * times}`]
    : [`--invocation-count-for-turbofan=${3_000 * times}`, `--invocation-count-for-maglev=${400 * times}`];
}

export const USUAL_OPTIMISER = lateOptimiser(1);

/** Changes flags of this process. */
export function setFlags(flags: string[]): void {
  process.getBuiltinModule('node:v8').setFlagsFromString(flags.join(' '));
}
