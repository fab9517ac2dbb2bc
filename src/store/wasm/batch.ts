// Feeds a batch of segments through the kernel's chunk. assembly/batch.ts says what happens there.

import { CHUNK_SEGMENTS } from "../../../assembly/shared.js";
import { checkSegments } from "../../common/segments.js";
import { copyItems, isSigned, type IntegerArray } from "../../common/typed-arrays.js";
import type { Batch } from "../store.js";
import { codeOf, entryBytes, type Code } from "./encoder.js";
import { chunk, kernel } from "./kernel.js";

/** The store that a batch goes into. */
export interface BatchTarget {
  /** Appends `prefix` with each of `count` segments from `position` in the chunk. All have one size. */
  appendChunk(prefix: Code, position: number, count: number, codeBytes: number): void;
}

/** Copies the chunk's worth that starts at `from`, and returns its length. */
function loadChunk(segments: IntegerArray, from: number, length: number): number {
  const count = Math.min(length - from, CHUNK_SEGMENTS);
  copyItems(chunk, segments, from, count);
  return count;
}

function checkSigns(call: string, segments: IntegerArray, length: number): void {
  for (let from = 0; from < length; from += CHUNK_SEGMENTS) {
    const count = loadChunk(segments, from, length);
    if (kernel.unionOfSegments(count) < 0) checkSegments(call, segments, length);
  }
}

export class WasmBatch implements Batch {
  /** The length of the codes that are ready to be stored. */
  #codeBytes = 0;
  readonly #target: BatchTarget;
  readonly #prefix: Code;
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
    if (isSigned(segments)) checkSigns(call, segments, length);
    this.#length = length;
    this.#target = target;
    this.#prefix = codeOf(prefix);
    this.#segments = segments;
    kernel.beginBatch();
  }

  get entryBytes(): number {
    return entryBytes(this.#codeBytes);
  }

  prepare(): number {
    if (this.#position === this.#end) this.#refill();
    const position = this.#position;
    if (position === this.#end) return 0;
    this.#codeBytes = kernel.extensionBytes(position, this.#prefix.bytes);
    return kernel.endOfSize(position, this.#end, this.#prefix.bytes) - position;
  }

  store(count: number): void {
    this.#target.appendChunk(this.#prefix, this.#position, count, this.#codeBytes);
    this.#position += count;
  }

  #refill(): void {
    const segments = this.#segments;
    let count = 0;
    for (; count === 0 && this.#loaded < this.#length; this.#loaded += CHUNK_SEGMENTS) {
      const loaded = loadChunk(segments, this.#loaded, this.#length);
      count = kernel.prepareChunk(loaded, this.#length, this.#prefix.bytes);
    }
    this.#position = 0;
    this.#end = count || kernel.takeMarked();
  }
}
