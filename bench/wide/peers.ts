// The peers for one table's ids of more than 32 bits. None checks an id.

export type Visit = (high: number, low: number) => void;

export interface WideSet {
  add(high: number, low: number): void;
  /** Empties the set, and visits its ids in ascending order. */
  drain(visit: Visit): void;
}

/** Visits the first `count` 64-bit integers of `halves`. The low half comes first, as on x64 and Arm. */
function visitPairs(halves: Uint32Array, count: number, visit: Visit): void {
  for (let at = 0; at < 2 * count; at += 2) visit(halves[at + 1], halves[at]);
}

/** The `typed` peer: a buffer of 64-bit integers, which the engine sorts when it fills. */
export class WideList implements WideSet {
  halves = new Uint32Array(2048);
  count = 0;

  add(high: number, low: number): void {
    if (2 * this.count === this.halves.length) this.makeRoom();
    const at = 2 * this.count++;
    this.halves[at] = low;
    this.halves[at + 1] = high;
  }

  drain(visit: Visit): void {
    this.compact();
    visitPairs(this.halves, this.count, visit);
    this.count = 0;
  }

  makeRoom(): void {
    this.compact();
    if (4 * this.count <= this.halves.length) return;
    const larger = new Uint32Array(2 * this.halves.length);
    larger.set(this.halves);
    this.halves = larger;
  }

  compact(): void {
    const { halves, count } = this;
    if (count < 2) return;
    new BigUint64Array(halves.buffer, 0, count).sort();
    let last = 0;
    for (let at = 2; at < 2 * count; at += 2) {
      if (halves[at] === halves[last] && halves[at + 1] === halves[last + 1]) continue;
      last += 2;
      halves[last] = halves[at];
      halves[last + 1] = halves[at + 1];
    }
    this.count = last / 2 + 1;
  }
}

/** The `set` peer, for ids of up to 53 bits. */
export class NumberSet implements WideSet {
  readonly members = new Set<number>();

  add(high: number, low: number): void {
    this.members.add(high * 2 ** 32 + low);
  }

  drain(visit: Visit): void {
    const ids = new Float64Array(this.members.size);
    let filled = 0;
    for (const id of this.members) ids[filled++] = id;
    this.members.clear();
    ids.sort();
    for (let i = 0; i < ids.length; i++) visit((ids[i] / 2 ** 32) >>> 0, ids[i] >>> 0);
  }
}

/** The `set` peer, for ids of 64 bits. */
export class BigIntSet implements WideSet {
  readonly members = new Set<bigint>();
  readonly id = new BigUint64Array(1);
  readonly halves = new Uint32Array(this.id.buffer);

  add(high: number, low: number): void {
    this.halves[0] = low;
    this.halves[1] = high;
    this.members.add(this.id[0]);
  }

  drain(visit: Visit): void {
    const ids = new BigUint64Array(this.members.size);
    let filled = 0;
    for (const id of this.members) ids[filled++] = id;
    this.members.clear();
    visitPairs(new Uint32Array(ids.sort().buffer), ids.length, visit);
  }
}
