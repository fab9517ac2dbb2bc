// The slow route of a batch: it goes through the kernel's chunk, and into the store as the queue allows.

import { CHUNK_SEGMENTS, MAX_SEGMENT_BYTES } from "../../../assembly/shared.js";
import { checkSegments } from "../../common/segments.js";
import { copyItems, isSigned, type IntegerArray } from "../../common/typed-arrays.js";
import type { Batch } from "../store.js";
import { encode, entryBytes, widthOf } from "./encoder.js";
import { chunk, kernel } from "./kernel.js";

/** The store that a batch goes into. */
export interface BatchTarget {
  /**
   * Appends `count` segments of the chunk, from `from`, to the prefix that was encoded last, whose code
   * has `bytes`. Returns false, and appends none, if their records do not fit.
   */
  appendChunk(bytes: number, from: number, count: number): boolean;
}

export class WasmBatch implements Batch {
  readonly #target: BatchTarget;
  readonly #prefix: readonly number[];
  readonly #segments: IntegerArray;
  readonly #length: number;
  /** How many segments the kernel has been given. */
  #loaded = 0;
  /** The chunk holds segments from `position` to `end` that have yet to be stored. */
  #position = 0;
  #end = 0;

  constructor(
    call: string,
    target: BatchTarget,
    prefix: readonly number[],
    segments: IntegerArray,
    length: number,
  ) {
    this.#target = target;
    this.#prefix = prefix;
    this.#segments = segments;
    this.#length = length;
    for (let from = 0; isSigned(segments) && from < length; from += CHUNK_SEGMENTS) {
      if (kernel.unionOfChunk(this.#load(from)) < 0) checkSegments(call, segments, length);
    }
    kernel.beginBatch();
  }

  nextBytes(): number {
    if (this.#position === this.#end) this.#refill();
    if (this.#position === this.#end) return 0;
    return entryBytes(this.#encodePrefix() + widthOf(chunk[this.#position]));
  }

  store(maxCount: number, maxBytes: number): number {
    const bytes = this.#encodePrefix();
    // This many fit even if all are of the widest kind, so none is refused. The next call can take more.
    const surelyFit = Math.max(maxBytes / entryBytes(bytes + MAX_SEGMENT_BYTES), 1);
    const count = Math.min(this.#end - this.#position, maxCount, surelyFit) | 0;
    this.#target.appendChunk(bytes, this.#position, count);
    this.#position += count;
    return count;
  }

  /** A compaction may use the probe, so the prefix is encoded afresh each time. */
  #encodePrefix(): number {
    return encode("activateExtensions", this.#prefix);
  }

  /** Copies the chunk's worth that starts at `from`, and returns its length. */
  #load(from: number): number {
    const count = Math.min(this.#length - from, CHUNK_SEGMENTS);
    copyItems(chunk, this.#segments, from, count);
    return count;
  }

  /** Loads chunks until one is not marked (assembly/batch.ts). After the last, it takes the marked. */
  #refill(): void {
    let count = 0;
    for (; count === 0 && this.#loaded < this.#length; this.#loaded += CHUNK_SEGMENTS) {
      count = this.#load(this.#loaded);
      if (kernel.tryMarkChunk(count, this.#length)) count = 0;
    }
    this.#position = 0;
    this.#end = count || kernel.takeMarked();
  }
}
