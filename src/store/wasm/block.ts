// A store's block of linear memory, and the queries that read it once it is compacted.
// assembly/index.ts has the layout.
//
// A query's callback may query again, grow the memory or shrink the block. So nothing here holds a
// view of memory, or the block's top, from one callback to the next. Shrinking never moves the
// block's start.

import {
  ANSWER_SEGMENTS,
  CURSOR_WORDS,
  FRAME_SEGMENTS,
  KEY_BYTES,
  STACK_WORDS,
} from "../../../assembly/shared.js";
import type { Path, PathVisitor } from "../../common/path.js";
import { interrupted } from "../store.js";
import { encode, lastKey, packWord, segmentInKey } from "./encoder.js";
import { addresses, answer, chunk, kernel, words } from "./kernel.js";

type Action = (segment: number) => void;

/** Up to this many keys are quicker to scan than to have the kernel search. */
const TINY_KEYS = 8;

/** Words of the kernel's stack that the queries in progress on this thread have taken. */
let stackWords = 0;

/** Only the subclass writes the fields. */
export abstract class Block {
  /** The keys run from this word of memory up to `indexWord`, where the records' index starts. */
  protected firstWord = 0;
  protected indexWord = 0;
  capacityBytes = 0;
  protected recordCount = 0;
  /** Changes whenever the block is emptied. */
  protected generation = 0;

  get count(): number {
    return ((this.indexWord - this.firstWord) >> 1) + this.recordCount;
  }

  protected get topByte(): number {
    return (this.firstWord << 2) + this.capacityBytes;
  }

  /** Does the sort that `finishLater` put off, if there is one. */
  protected abstract ensureSorted(): void;

  forExtensions(prefix: Path, action: Action): void {
    const word = packWord(prefix);
    // A prefix of four bytes or more leaves the next segment outside a key's high half. A prefix that
    // could not be packed fails this test too.
    if (word >>> 24 !== 0) return this.#searchAnyPrefix(prefix, action);
    this.ensureSorted();
    const { firstWord, indexWord, generation } = this;
    const bits = 32 - (Math.clz32(word) & 56);
    const high = word << -bits;
    if (indexWord - firstWord > 2 * TINY_KEYS || this.recordCount > 0) {
      return this.#search(high, 0, bits >> 3, action);
    }

    // With few keys and a short prefix, their high halves give the answer, with no call into Wasm.
    const mask = ~(-1 >>> bits);
    for (let at = firstWord, last = -1; at < indexWord; at += 2) {
      if ((words[at | 1] & mask) !== high) continue;
      const segment = segmentInKey(at, bits >> 3);
      if (segment === last) continue;
      action((last = segment));
      if (this.generation !== generation) throw interrupted("forExtensions");
    }
  }

  extensions(prefix: Path): Uint32Array {
    const bytes = encode("extensions", prefix);
    this.ensureSorted();
    const frame = addresses.scratch;
    let count = this.#listFirst(frame, ANSWER_SEGMENTS, lastKey.high, lastKey.low, bytes);
    if (count < ANSWER_SEGMENTS) return answer.slice(0, count);

    const parts: Uint32Array[] = [];
    for (; count === ANSWER_SEGMENTS; count = this.#listMore(frame, ANSWER_SEGMENTS)) {
      parts.push(answer.slice());
    }
    const segments = new Uint32Array(parts.length * ANSWER_SEGMENTS + count);
    parts.push(answer.subarray(0, count));
    parts.forEach((part, index) => segments.set(part, index * ANSWER_SEGMENTS));
    return segments;
  }

  forEach(action: (path: number[]) => void): void {
    this.ensureSorted();
    const { generation, count } = this;
    for (let keysDone = 0, recordsDone = 0; keysDone + recordsDone < count;) {
      const end = this.#listPaths(keysDone, recordsDone);
      keysDone = chunk[0];
      recordsDone = chunk[1];
      // The paths are copied out first, since a callback may use the chunk.
      for (const path of pathsInChunk(end)) {
        action(path);
        if (this.generation !== generation) throw interrupted("forEachActive");
      }
    }
  }

  scan(visit: PathVisitor): void {
    this.ensureSorted();
    const source = chunk;
    for (source[0] = source[1] = 0; source[0] + source[1] < this.count;) {
      const end = this.#listPaths(source[0], source[1]);
      for (let at = 2; at < end; at += 1 + source[at]) visit(source, at + 1, source[at]);
    }
  }

  #searchAnyPrefix(prefix: Path, action: Action): void {
    const bytes = encode("forExtensions", prefix);
    this.ensureSorted();
    this.#search(lastKey.high, lastKey.low, bytes, action);
  }

  /** Has the kernel fill frames on its stack, as assembly/extensions.ts shows, and visits them. */
  #search(high: number, low: number, bytes: number, action: Action): void {
    const below = stackWords;
    if (below > STACK_WORDS - CURSOR_WORDS - FRAME_SEGMENTS) {
      throw new RangeError("forExtensions: callbacks are nested too deeply");
    }
    const frame = addresses.stack + (below << 2);
    const { generation } = this;
    let count = this.#listFirst(frame, FRAME_SEGMENTS, high, low, bytes);
    try {
      while (count > 0) {
        stackWords = below + CURSOR_WORDS + count;
        for (let at = (frame >> 2) + CURSOR_WORDS, end = at + count; at < end; at++) {
          action(words[at] >>> 0);
          if (this.generation !== generation) throw interrupted("forExtensions");
        }
        count = count < FRAME_SEGMENTS ? 0 : this.#listMore(frame, FRAME_SEGMENTS);
      }
    } finally {
      stackWords = below;
    }
  }

  #listFirst(frame: number, room: number, high: number, low: number, bytes: number): number {
    const start = this.firstWord << 2;
    const index = this.indexWord << 2;
    const records = this.recordCount;
    return records === 0 && bytes < KEY_BYTES
      ? kernel.listKeys(frame, room, start, index, high, low, bytes)
      : kernel.listExtensions(frame, room, start, index, this.topByte, records, high, low, bytes);
  }

  #listMore(frame: number, room: number): number {
    return kernel.listMore(frame, room, this.firstWord << 2, this.indexWord << 2, this.topByte);
  }

  /** Fills the chunk as assembly/paths.ts shows, and returns where its paths end. */
  #listPaths(keysDone: number, recordsDone: number): number {
    const start = this.firstWord << 2;
    const index = this.indexWord << 2;
    return kernel.listPaths(start, index, this.topByte, this.recordCount, keysDone, recordsDone);
  }
}

function pathsInChunk(end: number): number[][] {
  const paths: number[][] = [];
  const source = chunk;
  for (let at = 2; at < end;) {
    // With `new`, V8 learns here whether segments outgrow its small integers, and converts no path.
    // oxlint-disable-next-line unicorn/no-new-array
    const path = new Array<number>(source[at++]);
    for (let i = 0; i < path.length; i++) path[i] = source[at++];
    paths.push(path);
  }
  return paths;
}
