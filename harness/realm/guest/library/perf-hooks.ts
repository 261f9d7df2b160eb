import type { World } from '../world.js';
import { share, unsupported } from './support/share.js';

interface Entry {
  name: string;
  entryType: 'mark' | 'measure';
  startTime: number;
  duration: number;
}

export default (world: World): object => {
  let entries: Entry[] = [];
  world.on('reset', () => (entries = []));

  const record = (entry: Entry): Entry => {
    entries.push(entry);
    return entry;
  };
  const timeOf = (mark: unknown): number | undefined => entries.findLast(({ name }) => name === mark)?.startTime;
  const clear = (type: string) => (name?: string) => {
    entries = entries.filter((entry) => entry.entryType !== type || (name !== undefined && entry.name !== name));
  };

  const performance = share(world, {
    now: () => world.elapsed(),
    get timeOrigin() {
      return Math.round(Date.now() - world.elapsed());
    },
    mark: (name: string) => record({ name, entryType: 'mark', startTime: world.elapsed(), duration: 0 }),
    measure(name: string, start?: string, end?: string) {
      const startTime = timeOf(start) ?? 0;
      return record({ name, entryType: 'measure', startTime, duration: (timeOf(end) ?? world.elapsed()) - startTime });
    },
    getEntries: () => [...entries],
    getEntriesByName: (name: string) => entries.filter((entry) => entry.name === name),
    getEntriesByType: (type: string) => entries.filter((entry) => entry.entryType === type),
    clearMarks: clear('mark'),
    clearMeasures: clear('measure'),
  });
  return share(world, { performance, ...unsupported(world, 'perf_hooks', 'PerformanceObserver createHistogram') });
};
