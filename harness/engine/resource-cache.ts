interface ResourceCacheOptions<Key, Resource> {
  /** How many resources are kept. There are more only while more than this are in use. */
  capacity: number;
  /** After this many uses a resource is replaced by a new one. */
  mostUses?: number;
  open(key: Key): Resource;
  close(resource: Resource): void;
}

interface CacheEntry<Resource> {
  resource: Resource;
  users: number;
  uses: number;
}

/** Keeps the most recently used resources open. A resource is never closed while it is in use. */
export class ResourceCache<Key, Resource> {
  /** The least recently used entry comes first. */
  private readonly entries = new Map<Key, CacheEntry<Resource>>();

  constructor(private readonly options: ResourceCacheOptions<Key, Resource>) {}

  async use<Result>(key: Key, work: (resource: Resource) => Promise<Result>): Promise<Result> {
    const { capacity, mostUses = Infinity, open, close } = this.options;
    const entry = this.entries.get(key) ?? { resource: open(key), users: 0, uses: 0 };
    this.entries.delete(key);
    if (++entry.uses < mostUses) this.entries.set(key, entry);
    entry.users++;
    try {
      return await work(entry.resource);
    } finally {
      if (--entry.users === 0 && entry.uses >= mostUses) close(entry.resource);
      for (const [other, { resource, users }] of this.entries) {
        if (this.entries.size <= capacity) break;
        if (users === 0 && this.entries.delete(other)) close(resource);
      }
    }
  }
}
