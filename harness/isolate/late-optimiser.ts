/**
 * V8 flags that make code run `times` as long as usual before it is optimised. Seedmark's processes are short-lived and
 * broad, and would spend more on optimising themselves than that saves. V8 renames such flags now and then, so whoever
 * uses them must be ready to start without.
 */
export function lateOptimiser(times: number): string[] {
  return parseInt(process.versions.v8) < 12
    ? [`--interrupt-budget=${66_000 * times}`]
    : [`--invocation-count-for-turbofan=${3_000 * times}`, `--invocation-count-for-maglev=${400 * times}`];
}
