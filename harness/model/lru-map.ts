/** A map of at most `capacity` entries. To make room, it drops the entry that was least recently read or written. */
export class LruMap<Key, Value> extends Map<Key, Value> {
  constructor(private readonly capacity: number) {
    super();
  }

  override get(key: Key): Value | undefined {
    const value = super.get(key);
    if (value !== undefined) this.set(key, value);
    return value;
  }

  override set(key: Key, value: Value): this {
    // A map keeps its keys in the order in which they were added.
    this.delete(key);
    if (this.size >= this.capacity) this.delete(this.keys().next().value as Key);
    return super.set(key, value);
  }
}
