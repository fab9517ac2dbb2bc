// Queries on a compacted block. A callback may query again, grow the memory or trim the block, so
// nothing here holds a view, or the block's top, from one callback to the next.

import { comparePaths, type Path } from "../../common/path.js";
import { interrupted } from "../store.js";
import { Encoder } from "./encoder.js";
import { addresses, kernel, words } from "./kernel.js";
import {
  BATCH_SEGMENTS,
  CURSOR_WORDS,
  KEY_BYTES,
  RECORD_HEADER_BYTES,
  STACK_WORDS,
  TINY_KEYS,
} from "./layout.js";

type Action = (segment: number) => void;

/** Words of the kernel's stack that the queries in progress on this thread have taken. */
let stackWords = 0;

function decode(address: number, floor: number): number[] {
  const length = kernel.decodePath(address, floor);
  const output = addresses.output >> 2;
  const path = Array<number>(length);
  for (let i = 0; i < length; i++) path[i] = words[output + i] >>> 0;
  return path;
}

export class BlockReader extends Encoder {
  /** The keys lie in `words` from `first` up to `next`. */
  protected first = 0;
  protected next = 0;
  capacityBytes = 0;
  protected recordCount = 0;
  /** Changes whenever the block is emptied. */
  protected generation = 0;

  forExtensions(prefix: Path, action: Action): void {
    const word = this.packWord(prefix);
    // A prefix of four bytes or more leaves the next segment outside a key's high half.
    if (word >>> 24 !== 0) return this.search(prefix, action);
    const { first, next, generation } = this;
    const bits = 32 - (Math.clz32(word) & 56);
    const mask = ~(-1 >>> bits);
    const high = word << -bits;
    if (next - first > 2 * TINY_KEYS || this.recordCount > 0) {
      this.high = high;
      this.low = 0;
      return this.searchInKernel(bits >> 3, action);
    }

    // A few keys and a short prefix: the high halves tell all, with no crossing.
    for (let at = first + 1, last = -1; at < next; at += 2) {
      const half = words[at];
      if ((half & mask) !== high) continue;
      let segment = ((half << bits) >>> 24) - 1;
      if (segment >= 0x80) segment = kernel.segmentBelow((at << 2) + 4 - (bits >> 3)) >>> 0;
      if (segment === last) continue;
      action((last = segment));
      if (this.generation !== generation) throw interrupted("forExtensions");
    }
  }

  private search(prefix: Path, action: Action): void {
    this.searchInKernel(this.encode("forExtensions", prefix), action);
  }

  private searchInKernel(bytes: number, action: Action): void {
    const below = stackWords;
    if (below > STACK_WORDS - CURSOR_WORDS - BATCH_SEGMENTS) {
      throw new RangeError("forExtensions: callbacks are nested too deeply");
    }
    const frame = addresses.stack + (below << 2);
    const { generation } = this;
    let count =
      this.recordCount === 0 && bytes < KEY_BYTES
        ? kernel.listKeys(frame, this.first << 2, this.next << 2, this.high, this.low, bytes)
        : this.listAny(frame, bytes);
    try {
      while (count > 0) {
        stackWords = below + CURSOR_WORDS + count;
        for (let at = (frame >> 2) + CURSOR_WORDS, end = at + count; at < end; at++) {
          action(words[at] >>> 0);
          if (this.generation !== generation) throw interrupted("forExtensions");
        }
        count =
          count < BATCH_SEGMENTS ? 0 : kernel.listMore(frame, this.start, this.index, this.top);
      }
    } finally {
      stackWords = below;
    }
  }

  private listAny(frame: number, bytes: number): number {
    const { start, index, top, recordCount, high, low } = this;
    return kernel.listExtensions(frame, start, index, top, recordCount, high, low, bytes);
  }

  forEach(action: (path: number[]) => void): void {
    const { generation } = this;
    let keys = 0;
    let records = 0;
    let key = this.keyPath(keys);
    let record = this.recordPath(records);
    for (let path; (path = key && (!record || comparePaths(key, record) < 0) ? key : record);) {
      if (path === key) key = this.keyPath(++keys);
      else record = this.recordPath(++records);
      action(path);
      if (this.generation !== generation) throw interrupted("forEachActive");
    }
  }

  protected get start(): number {
    return this.first << 2;
  }

  protected get index(): number {
    return this.next << 2;
  }

  protected get top(): number {
    return this.start + this.capacityBytes;
  }

  private keyPath(position: number): number[] | undefined {
    const key = this.start + position * KEY_BYTES;
    return key < this.index ? decode(key + KEY_BYTES, key) : undefined;
  }

  private recordPath(position: number): number[] | undefined {
    if (position === this.recordCount) return undefined;
    return decode(this.top - words[this.next + 2 * position] - RECORD_HEADER_BYTES, 0);
  }
}
