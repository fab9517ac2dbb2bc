// The simple peers for the ids of one table. None checks an id. They `declare` the fields that their
// constructors set, for the reason given in ../queue/queue.ts.

export type Ids = Uint32Array | number[];

export interface IdSet {
  add(id: number): void;
  addAll(ids: Ids): void;
  /** Empties the set, and returns its ids in ascending order. */
  take(): Uint32Array;
}

/** The `set` peer is what most people write first. */
export class BuiltInSet implements IdSet {
  readonly members = new Set<number>();

  add(id: number): void {
    this.members.add(id);
  }

  addAll(ids: Ids): void {
    for (let i = 0; i < ids.length; i++) this.members.add(ids[i]);
  }

  take(): Uint32Array {
    const ids = new Uint32Array(this.members.size);
    let filled = 0;
    for (const id of this.members) ids[filled++] = id;
    this.members.clear();
    return ids.sort();
  }
}

/** The `bitset` peer has a bit for every id that could exist. */
export class Bitset implements IdSet {
  declare readonly words: Int32Array;
  declare readonly found: Uint32Array;

  constructor(bound: number) {
    this.words = new Int32Array(Math.ceil(bound / 32));
    this.found = new Uint32Array(bound);
  }

  add(id: number): void {
    this.words[id >> 5] |= 1 << id;
  }

  addAll(ids: Ids): void {
    const { words } = this;
    for (let i = 0; i < ids.length; i++) words[ids[i] >> 5] |= 1 << ids[i];
  }

  take(): Uint32Array {
    const { words, found } = this;
    let count = 0;
    for (let index = 0; index < words.length; index++) {
      for (let bits = words[index]; bits !== 0; bits &= bits - 1) {
        found[count++] = 32 * index + 31 - Math.clz32(bits & -bits);
      }
      words[index] = 0;
    }
    return found.slice(0, count);
  }
}

/** Below one set flag in this many, sorting a list of them beats a scan of all. */
const SCAN_DENSITY = 32;

/** The `flags` peer has a byte for every id that could exist, and lists the ids that it has seen. */
export class Flags implements IdSet {
  declare readonly isSet: Uint8Array;
  declare readonly seen: Uint32Array;
  count = 0;

  constructor(bound: number) {
    this.isSet = new Uint8Array(bound);
    this.seen = new Uint32Array(bound + 1);
  }

  add(id: number): void {
    this.seen[this.count] = id;
    this.count += 1 - this.isSet[id];
    this.isSet[id] = 1;
  }

  addAll(ids: Ids): void {
    const { isSet, seen } = this;
    let { count } = this;
    for (let i = 0; i < ids.length; i++) {
      const id = (seen[count] = ids[i]);
      count += 1 - isSet[id];
      isSet[id] = 1;
    }
    this.count = count;
  }

  take(): Uint32Array {
    const { isSet, seen, count } = this;
    this.count = 0;
    if (count * SCAN_DENSITY < isSet.length) {
      for (let i = 0; i < count; i++) isSet[seen[i]] = 0;
      return seen.slice(0, count).sort();
    }
    for (let id = 0, found = 0; found < count; id++) {
      seen[found] = id;
      found += isSet[id];
      isSet[id] = 0;
    }
    return seen.slice(0, count);
  }
}
