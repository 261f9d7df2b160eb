/**
 * V8 flags that leave the optimiser to code that runs for long. The sandbox's and the compiler's processes are short-lived
 * and broad, and would spend more on optimising themselves than that saves. V8 renames such flags now and then, so
 * whoever uses them must be ready to start without.
 */
export const LATE_OPTIMISER =
  parseInt(process.versions.v8) < 12
    ? ['--interrupt-budget=3000000']
    : ['--invocation-count-for-turbofan=60000', '--invocation-count-for-maglev=8000'];
