const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Turns the first Ctrl-C, or a request to terminate, into an abort signal whose reason is the signal's name, so that
 * the work can clean up. A second one ends the process at once.
 */
export async function untilInterrupted<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const release = (): void => SIGNALS.forEach((name) => process.off(name, interrupt));
  const interrupt = (name: NodeJS.Signals): void => {
    release();
    controller.abort(name);
  };
  SIGNALS.forEach((name) => process.on(name, interrupt));
  return work(controller.signal).finally(release);
}
