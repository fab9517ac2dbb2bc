// The store on linear memory. It writes one block of the kernel's heap, and block.ts reads that.

import { KEY_BYTES, WORD_BYTES } from "../../../assembly/shared.js";
import type { Path } from "../../common/path.js";
import { StackGuard } from "../../common/stack.js";
import { copyItems, isSigned, lengthOf, type IntegerArray } from "../../common/typed-arrays.js";
import type { Batch, PathStore } from "../store.js";
import { WasmBatch, type BatchTarget } from "./batch.js";
import { Block } from "./block.js";
import * as encoder from "./encoder.js";
import { Packed, type Code, type KeyOrPrefix } from "./encoder.js";
import { addresses, chunk, kernel, resizeBlock, words } from "./kernel.js";

/**
 * A batch of up to this many segments takes the fast route, which makes batches of 20 a fifth faster.
 * From about 500 it gains nothing, and a longer batch is worth a look at whether it is dense.
 */
const MAX_SMALL_BATCH = 512;

/** Compacting this many entries, or fewer, is a short change. */
const FEW_ENTRIES = 2 ** 14;

const compactionGuard = /* @__PURE__ */ new StackGuard();

/** This outlives a store that has been collected, and is enough to free the store's block. */
interface Allocation {
  startByte: number;
  bytes: number;
}

let allocations: FinalizationRegistry<Allocation> | undefined;

function freeOnCollection(store: WasmStore, allocation: Allocation): void {
  // workerd has no registry under older compatibility dates.
  if (typeof FinalizationRegistry !== "function") return;
  allocations ??= new FinalizationRegistry(({ startByte, bytes }) =>
    resizeBlock(startByte, bytes, 0, 0, 0),
  );
  allocations.register(store, allocation, allocation);
}

export class WasmStore extends Block implements PathStore<Code, KeyOrPrefix>, BatchTarget {
  /** Quota and capacity in one number: the fast route is open while `indexWord` is below it. */
  #limitWord = 0;
  /** The records' size, without the index. */
  #recordsBytes = 0;
  /** This many keys, from the first, are strictly ascending. */
  #sortedKeys = 0;
  #sortIsOwed = false;
  readonly #allocation: Allocation = { startByte: 0, bytes: 0 };

  get usedBytes(): number {
    return (this.count << 3) + this.#recordsBytes;
  }

  setQuota(quota: number): void {
    const room = (this.capacityBytes - this.#recordsBytes) >> 3;
    this.#limitWord =
      (this.firstWord + (((quota < room ? quota : room) - this.recordCount) << 1)) | 0;
  }

  addOrReturnCode(path: Path): Code | undefined {
    const word = encoder.packWord(path);
    if (word === Packed.No) return this.#addLonger(path);
    const high = word === Packed.InLastKey ? encoder.lastKey.high : word << (Math.clz32(word) & 24);
    const low = word === Packed.InLastKey ? encoder.lastKey.low : 0;
    // This repeats `#addKey`. V8 inlines only so much, and a call costs a fifth of an activation.
    const at = this.indexWord;
    if (at >= this.#limitWord) return encoder.keyCode(high, low);
    const memory = words;
    this.indexWord = (at + 2) | 0;
    memory[at | 1] = high;
    memory[at] = low;
    return undefined;
  }

  addEncoded(code: Code): boolean {
    if (code.bytes <= KEY_BYTES) return this.#addKey(code.high, code.low);
    return this.#addRecord(code, 0, code.bytes);
  }

  addExtension(extension: KeyOrPrefix, segment: number): boolean {
    if (typeof extension === "number") return this.#addKey(extension | 0, 0);
    return this.#addAfterPrefix(extension, segment);
  }

  addExtensions(prefix: Path, segments: IntegerArray): boolean {
    const bytes = encoder.encode("activateExtensions", prefix);
    const count = lengthOf(segments);
    const at = this.indexWord;
    if (count === 0 || count > MAX_SMALL_BATCH || at + 2 * count > this.#limitWord) return false;
    if (bytes >= KEY_BYTES) return false;
    copyItems(chunk, segments, 0, count);
    const { high, low } = encoder.lastKey;
    // The keys go to free room, and count only once every segment has proved valid and to fit.
    const union = kernel.pushKeys(at << 2, 0, count, high, low, bytes);
    if (bytes + encoder.widthOf(union >>> 0) > KEY_BYTES) return false;
    if (union < 0 && isSigned(segments)) return false;
    this.indexWord = (at + 2 * count) | 0;
    return true;
  }

  encode(path: readonly number[]): Code {
    return encoder.codeOf(path);
  }

  encodeExtension(prefix: Code, segment: number): KeyOrPrefix {
    return encoder.extensionOf(prefix, segment);
  }

  bytesFor(code: Code): number {
    return encoder.entryBytes(code.bytes);
  }

  openBatch(call: string, prefix: readonly number[], segments: IntegerArray, count: number): Batch {
    return new WasmBatch(call, this, prefix, segments, count);
  }

  appendChunk(prefix: Code, position: number, count: number, codeBytes: number): void {
    const { bytes, high, low } = prefix;
    this.#limitWord = 0;
    if (codeBytes > KEY_BYTES) {
      const first = this.topByte - this.#recordsBytes;
      encoder.writeRecord(first >> 2, prefix, 0, codeBytes);
      kernel.pushRecords(first, position, count, bytes);
      this.#recordsBytes += count * encoder.recordBytesFor(codeBytes);
      this.recordCount += count;
      return;
    }
    const start = this.indexWord << 2;
    const keys = (this.indexWord - this.firstWord) >> 1;
    kernel.pushKeys(start, position, count, high, low, bytes);
    this.indexWord += count << 1;
    // Keys that go on in order spare the next compaction a look at them.
    if (keys > this.#sortedKeys || !kernel.isChunkSorted()) return;
    if (keys === 0 || kernel.areAscending(start - KEY_BYTES, start + KEY_BYTES)) {
      this.#sortedKeys += count;
    }
  }

  compact(): number {
    compactionGuard.check(this.count > FEW_ENTRIES);
    return this.finish();
  }

  finish(): number {
    const { firstWord } = this;
    let keys = (this.indexWord - firstWord) >> 1;
    if (keys > 1 && keys > this.#sortedKeys) {
      keys = kernel.compactKeys(firstWord << 2, this.#sortedKeys, keys);
      this.indexWord = (firstWord + (keys << 1)) | 0;
    }
    this.#sortedKeys = keys;
    this.#limitWord = 0;
    return this.recordCount > 0 ? this.#compactRecords() : keys;
  }

  finishLater(): number {
    this.#sortIsOwed = true;
    this.#limitWord = 0;
    return this.count;
  }

  protected ensureSorted(): void {
    if (!this.#sortIsOwed) return;
    this.compact();
    this.#sortIsOwed = false;
  }

  clear(): void {
    this.indexWord = this.firstWord;
    this.recordCount = this.#recordsBytes = this.#sortedKeys = 0;
    this.#sortIsOwed = false;
    this.generation = (this.generation + 1) | 0;
  }

  resize(capacityBytes: number): boolean {
    const allocation = this.#allocation;
    const startByte = resizeBlock(
      allocation.startByte,
      allocation.bytes,
      capacityBytes,
      this.count * KEY_BYTES,
      this.#recordsBytes,
    );
    if (startByte === 0 && capacityBytes > 0) return false;
    if (startByte === 0) allocations?.unregister(allocation);
    else if (allocation.startByte === 0) freeOnCollection(this, allocation);
    this.indexWord += (startByte >> 2) - this.firstWord;
    this.firstWord = startByte >> 2;
    this.capacityBytes = allocation.bytes = capacityBytes;
    allocation.startByte = startByte;
    this.#limitWord = 0;
    return true;
  }

  #addKey(high: number, low: number): boolean {
    const at = this.indexWord;
    if (at >= this.#limitWord) return false;
    const memory = words;
    this.indexWord = (at + 2) | 0;
    memory[at | 1] = high;
    memory[at] = low;
    return true;
  }

  #addLonger(path: Path): Code | undefined {
    const bytes = encoder.encode("activate", path);
    const { high, low } = encoder.lastKey;
    if (bytes <= KEY_BYTES) return this.#addKey(high, low) ? undefined : encoder.keyCode(high, low);
    const record = this.#reserveRecord(bytes);
    if (record === 0) return encoder.lastCode(bytes);
    kernel.copyRecord(record, addresses.probe);
    return undefined;
  }

  #addAfterPrefix(prefix: Code, segment: number): boolean {
    const width = encoder.widthOf(segment);
    if (width > WORD_BYTES) return false;
    const tail = encoder.tailOf(segment, width);
    const bytes = prefix.bytes + width;
    if (bytes > KEY_BYTES) return this.#addRecord(prefix, tail, bytes);
    return this.#addKey(encoder.highWith(prefix, tail), encoder.lowWith(prefix, tail));
  }

  #addRecord(prefix: Code, tail: number, codeBytes: number): boolean {
    const record = this.#reserveRecord(codeBytes);
    if (record !== 0) encoder.writeRecord(record >> 2, prefix, tail, codeBytes);
    return record !== 0;
  }

  /** Adds a record that the caller is to write. Returns its address, or 0 if the fast route refuses it. */
  #reserveRecord(codeBytes: number): number {
    const bytes = encoder.recordBytesFor(codeBytes);
    const record = this.topByte - this.#recordsBytes;
    const freeBytes = record - bytes - (this.indexWord << 2) - (this.recordCount + 1) * KEY_BYTES;
    if (this.indexWord >= this.#limitWord || freeBytes < 0) return 0;
    this.#recordsBytes += bytes;
    this.recordCount++;
    // The record has used one entry of the quota, and some of the room that keys could have had.
    this.#limitWord = Math.min(this.#limitWord - 2, this.indexWord + ((freeBytes >> 3) << 1));
    return record;
  }

  #compactRecords(): number {
    this.recordCount = kernel.compactRecords(this.indexWord << 2, this.topByte, this.recordCount);
    this.#recordsBytes = words[this.indexWord + 1];
    return this.count;
  }
}
