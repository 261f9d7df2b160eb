import { expect, test } from 'vitest';
import { ResourceCache } from '../../harness/engine/resource-cache.js';
import { LruMap } from '../../harness/model/lru-map.js';

function openCache(capacity: number, mostUses?: number) {
  const closed: string[] = [];
  let opened = 0;
  const open = (key: string) => `${key}${++opened}`;
  const cache = new ResourceCache<string, string>({ capacity, mostUses, open, close: (name) => closed.push(name) });
  const use = (key: string) => cache.use(key, async (name) => name);
  const hold = (key: string) => {
    let end!: () => void;
    const held = cache.use(key, () => new Promise<void>((resolve) => (end = resolve)));
    return () => (end(), held);
  };
  return { closed, use, hold };
}

test('a resource in use is never closed to make room', async () => {
  const { closed, use, hold } = openCache(1);
  const release = hold('a');
  await use('b');
  expect(closed).toEqual(['b2']);
  await release();
  await use('c');
  expect(closed).toEqual(['b2', 'a1']);
});

test('a much used resource is replaced, and closed when its last user is done', async () => {
  const { closed, use, hold } = openCache(5, 2);
  const release = hold('a');
  expect([await use('a'), await use('a'), closed]).toEqual(['a1', 'a2', []]);
  await release();
  expect(closed).toEqual(['a1']);
});

test('an LruMap drops the entry that was least recently read or written', () => {
  const map = new LruMap<string, number>(2).set('a', 1).set('b', 2);
  map.get('a');
  map.set('c', 3).set('c', 4);
  expect(Object.fromEntries(map)).toEqual({ a: 1, c: 4 });
});
