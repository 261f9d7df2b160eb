import type { RealmRuntime } from '../runtime.js';
import { share, unsupported } from './support/share.js';

interface TimingEntry {
  name: string;
  entryType: 'mark' | 'measure';
  startTime: number;
  duration: number;
}

export default (runtime: RealmRuntime): object => {
  let entries: TimingEntry[] = [];
  runtime.on('reset', () => (entries = []));

  const record = (entry: TimingEntry): TimingEntry => {
    entries.push(entry);
    return entry;
  };
  const timeOf = (mark: unknown): number | undefined => entries.findLast(({ name }) => name === mark)?.startTime;
  const clear = (type: string) => (name?: string) => {
    entries = entries.filter((entry) => entry.entryType !== type || (name !== undefined && entry.name !== name));
  };

  const performance = share(runtime, {
    now: () => runtime.elapsed(),
    get timeOrigin() {
      return Math.round(Date.now() - runtime.elapsed());
    },
    mark: (name: string) => record({ name, entryType: 'mark', startTime: runtime.elapsed(), duration: 0 }),
    measure(name: string, start?: string, end?: string) {
      const startTime = timeOf(start) ?? 0;
      return record({
        name,
        entryType: 'measure',
        startTime,
        duration: (timeOf(end) ?? runtime.elapsed()) - startTime,
      });
    },
    getEntries: () => [...entries],
    getEntriesByName: (name: string) => entries.filter((entry) => entry.name === name),
    getEntriesByType: (type: string) => entries.filter((entry) => entry.entryType === type),
    clearMarks: clear('mark'),
    clearMeasures: clear('measure'),
  });
  return share(runtime, { performance, ...unsupported(runtime, 'perf_hooks', 'PerformanceObserver createHistogram') });
};
