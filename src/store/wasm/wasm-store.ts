// The store on linear memory. It writes one block of the kernel's heap, and block.ts reads that.
//
// An entry is written to free room first, and counted afterwards. So a refusal leaves no trace, and nor
// does a stack overflow.

import {
  BIAS_1,
  CHUNK_SEGMENTS,
  KEY_BYTES,
  MAX_1,
  MAX_SEGMENT_BYTES,
  MAX_SEGMENTS,
  MIN_PIECE_IDS,
  NO_PIECE,
  PIECE_HEADER_BYTES,
  WORD_BYTES,
} from "../../../assembly/shared.js";
import type { Path } from "../../common/path.js";
import { isSegment } from "../../common/segments.js";
import { checkStack, checkStackQuickly } from "../../common/stack.js";
import { copyItems, isSigned, lengthOf, type IntegerArray } from "../../common/typed-arrays.js";
import type { Batch, PathStore } from "../store.js";
import { Allocation } from "./allocation.js";
import { WasmBatch, type BatchTarget } from "./batch.js";
import { Block } from "./block.js";
import * as encoder from "./encoder.js";
import type { Code, KeyOrPrefix } from "./encoder.js";
import { addresses, chunk, kernel, words } from "./kernel.js";

/** The words of the kernel's `Room`, in assembly/append.ts. */
const enum Room {
  NextKey,
  NextRecord,
  RecordsAdded,
}

/** A compaction that keeps less than this share of the entries shows the step to be a storm. */
const STORM_SHARE_KEPT = 3 / 4;

/** For up to this many segments, a call into the kernel for each costs less than a copy to the chunk. */
const FEW_SEGMENTS = 4;

/** The sort of more entries than this splits them first, and so may nest more deeply. */
const MAX_SHALLOW_SORT = 2 ** 15;

export class WasmStore extends Block implements PathStore<Code, KeyOrPrefix>, BatchTarget {
  /** Quota and capacity in one number: the fast route is open while `indexWord` is below it. */
  #limitWord = 0;
  /** The next record goes below this word. */
  #recordWord = 0;
  /** Keys may run up to this word. The rest is kept for the index, and for the records of pieces. */
  #roomEndWord = 0;
  /** The position among the keys of the latest piece. */
  #lastPiece: number = NO_PIECE;
  /** This many keys, from the first, are strictly ascending. */
  #sortedKeys = 0;
  /** In a storm, ids that make keys do not wait as pieces: the filter drops repeats in half the time. */
  #isStorm = false;
  #sortIsOwed = false;
  readonly #allocation = new Allocation();

  get usedBytes(): number {
    return this.capacityBytes - ((this.#roomEndWord - this.indexWord) << 2);
  }

  setQuota(quota: number): void {
    const room = (this.#roomEndWord - this.firstWord) >> 1;
    const keys = quota - this.recordCount;
    this.#limitWord = (this.firstWord + ((keys < room ? keys : room) << 1)) | 0;
  }

  addOrReturnCode(path: Path): Code | undefined {
    if (!Array.isArray(path)) return this.#addAny(path, encoder.lengthIfTyped(path));
    const { length } = path;
    if ((length & 3) !== length) return this.#addAny(path, length);
    // Up to three segments are read with no loop, so that V8 need not allocate the array at all.
    const a = length > 0 ? path[0] : 0;
    const b = length > 1 ? path[1] : 0;
    const c = length > 2 ? path[2] : 0;
    if (!(isSegment(a) && isSegment(b) && isSegment(c))) return this.#addAny(path, length);
    // A wide segment that was passed as it is would be boxed.
    if ((a | b | c) & ~MAX_1) return this.#addWider(length, a | 0, b | 0, c | 0);
    const high =
      (((a << 24) | (b << 16) | (c << 8)) + BIAS_1 * 0x01010100) & ~(-1 >>> (length << 3));
    // This repeats `#addKey`. V8 inlines only so much, and a call costs a fifth of an activation.
    const at = this.indexWord;
    if (at >= this.#limitWord) return encoder.keyCode(high, 0);
    const memory = words;
    this.indexWord = (at + 2) | 0;
    memory[at | 1] = high;
    memory[at] = 0;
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

  addExtensions(prefix: Path, segments: IntegerArray, count?: number): boolean {
    const bytes = encoder.encode("activateExtensions", prefix);
    count ??= lengthOf(segments);
    // The slow route finds out whether a prefix as long as this can be extended.
    if (count === 0 || count > CHUNK_SEGMENTS || bytes >= MAX_SEGMENTS) return false;
    if (this.indexWord + 2 * count > this.#limitWord) return false;
    if (count <= FEW_SEGMENTS && bytes + MAX_SEGMENT_BYTES <= KEY_BYTES)
      return this.#addFewKeys(bytes, segments, count);
    copyItems(chunk, segments, 0, count);
    if (isSigned(segments) && kernel.unionOfChunk(count) < 0) return false;
    return this.appendChunk(bytes, 0, count);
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

  appendChunk(bytes: number, from: number, count: number): boolean {
    const { high, low } = encoder.lastKey;
    const at = this.indexWord;
    const mayMakeRecords = bytes + MAX_SEGMENT_BYTES > KEY_BYTES;
    const recordWords = mayMakeRecords ? kernel.measureRecords(from, count, bytes) >> 2 : 0;
    if (at + 2 * count + recordWords > this.#roomEndWord) return false;
    const hasRoomForPrefix =
      count >= MIN_PIECE_IDS &&
      PIECE_HEADER_BYTES + encoder.recordBytesFor(bytes) <= count * WORD_BYTES;
    if (hasRoomForPrefix && (mayMakeRecords || !this.#isStorm)) {
      kernel.appendPiece(at << 2, this.#lastPiece, from, count, high, low, bytes);
      this.#lastPiece = (at - this.firstWord) >> 1;
      this.indexWord = (at + 2 * count) | 0;
      this.#roomEndWord -= recordWords;
    } else {
      kernel.appendChunk(at << 2, this.#recordWord << 2, from, count, high, low, bytes);
      this.#acceptAppended();
    }
    if (this.#limitWord > this.#roomEndWord) this.#limitWord = this.#roomEndWord & ~1;
    return true;
  }

  compact(): number {
    const { count } = this;
    this.#checkStackToSort(this.#lastPiece !== NO_PIECE);
    this.#compactKeys();
    if (this.recordCount > 0) this.#compactRecords();
    this.#isStorm = this.count < STORM_SHARE_KEPT * count;
    return this.count;
  }

  finish(): number {
    this.#compactKeys();
    if (this.recordCount > 0 && !this.#compactRecords()) {
      kernel.sortRecords(this.indexWord << 2, this.topByte, this.recordCount);
    }
    return this.count;
  }

  finishLater(): number {
    this.#sortIsOwed = true;
    this.#limitWord = 0;
    return this.count;
  }

  protected ensureSorted(): void {
    if (!this.#sortIsOwed) return;
    this.#checkStackToSort(this.recordCount > 1);
    this.finish();
    this.#sortIsOwed = false;
  }

  clear(): void {
    this.indexWord = this.firstWord;
    this.#recordWord = this.#roomEndWord = this.topByte >> 2;
    this.recordCount = this.#sortedKeys = 0;
    this.#lastPiece = NO_PIECE;
    this.#sortIsOwed = this.#isStorm = false;
    this.generation = (this.generation + 1) | 0;
  }

  resize(capacityBytes: number): boolean {
    const allocation = this.#allocation;
    const { topByte } = this;
    if (!allocation.resize(this, capacityBytes, this.count << 3, this.#recordsBytes()))
      return false;
    const { startByte } = allocation;
    const topMovedWords = (startByte + capacityBytes - topByte) >> 2;
    this.#recordWord += topMovedWords;
    this.#roomEndWord += topMovedWords;
    this.indexWord += (startByte >> 2) - this.firstWord;
    this.firstWord = startByte >> 2;
    this.capacityBytes = capacityBytes;
    this.#limitWord = 0;
    return true;
  }

  /** A sort of records can recurse deeply, and the prefixes of pieces are sorted as records. */
  #checkStackToSort(sortsRecords: boolean): void {
    if (sortsRecords || this.count > MAX_SHALLOW_SORT) checkStack();
    else checkStackQuickly();
  }

  /** The records' size, without the index. */
  #recordsBytes(): number {
    return this.topByte - (this.#recordWord << 2);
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

  /** For a prefix that leaves room in a key for any segment. */
  #addFewKeys(prefixBytes: number, segments: IntegerArray, count: number): boolean {
    let at = this.indexWord;
    for (let i = 0; i < count; i++, at += 2) {
      const segment = segments[i];
      if (segment < 0) return false;
      kernel.appendKey(at << 2, encoder.lastKey.high, prefixBytes, segment | 0);
    }
    this.indexWord = at;
    return true;
  }

  /** For the first `length` of three checked segments, which come as signed integers. */
  #addWider(length: number, a: number, b: number, c: number): Code | undefined {
    const at = this.indexWord;
    const isStored =
      at < this.#limitWord &&
      this.#accept(kernel.appendSegments(at << 2, this.#recordWord << 2, length, a, b, c));
    return isStored ? undefined : encoder.codeOfSegments(length, a, b, c);
  }

  /** For any path, valid or not. */
  #addAny(path: Path, uncheckedLength: number): Code | undefined {
    if (encoder.packKey(path, uncheckedLength) >= 0) {
      const { high, low } = encoder.lastKey;
      return this.#addKey(high, low) ? undefined : encoder.keyCode(high, low);
    }
    const length = encoder.readInput("activate", path);
    const at = this.indexWord;
    const isStored =
      at < this.#limitWord &&
      this.#accept(kernel.appendPath(at << 2, this.#recordWord << 2, length));
    return isStored ? undefined : encoder.lastCode(encoder.encodeInput(length));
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
    const bytes = encoder.recordBytesFor(codeBytes);
    const at = this.indexWord;
    if (at >= this.#limitWord || at + 2 + (bytes >> 2) > this.#roomEndWord) return false;
    encoder.writeRecord(this.#recordWord, prefix, tail, codeBytes);
    return this.#accept(bytes);
  }

  /** Counts the entry that was just written: a key for 0, or else a record of that size, if it fits. */
  #accept(recordBytes: number): boolean {
    const at = this.indexWord;
    if (recordBytes === 0) {
      this.indexWord = (at + 2) | 0;
      return true;
    }
    const roomEndWord = this.#roomEndWord - (recordBytes >> 2) - 2;
    if (roomEndWord < at) return false;
    this.#roomEndWord = roomEndWord;
    this.#recordWord -= recordBytes >> 2;
    this.recordCount++;
    // The record has used one entry of the quota, and some of the room that keys could have had.
    this.#limitWord = Math.min(this.#limitWord - 2, roomEndWord & ~1);
    return true;
  }

  /** Counts the entries that the kernel has just reported. */
  #acceptAppended(): void {
    const memory = words;
    const room = addresses.room >> 2;
    const slotWords = memory[room + Room.RecordsAdded] << 1;
    const recordWord = memory[room + Room.NextRecord] >> 2;
    this.indexWord = memory[room + Room.NextKey] >> 2;
    this.#roomEndWord -= this.#recordWord - recordWord + slotWords;
    this.#recordWord = recordWord;
    this.recordCount += slotWords >> 1;
    this.#limitWord -= slotWords;
  }

  /** Also turns the pieces into keys and records, and closes the fast route. */
  #compactKeys(): void {
    const { firstWord } = this;
    const start = firstWord << 2;
    const keys = (this.indexWord - firstWord) >> 1;
    if (this.#lastPiece !== NO_PIECE) {
      kernel.compactPieces(start, this.#sortedKeys, keys, this.#lastPiece, this.#recordWord << 2);
      this.#acceptAppended();
      this.#lastPiece = NO_PIECE;
      this.#roomEndWord = this.#recordWord - (this.recordCount << 1);
    } else if (keys > 1 && keys > this.#sortedKeys) {
      this.indexWord = (firstWord + (kernel.compactKeys(start, this.#sortedKeys, keys) << 1)) | 0;
    }
    this.#sortedKeys = (this.indexWord - firstWord) >> 1;
    this.#limitWord = 0;
  }

  /** Drops their repeats. Returns true if they were in order, and so have their index already. */
  #compactRecords(): boolean {
    const { topByte, recordCount } = this;
    const index = this.indexWord << 2;
    if (kernel.indexIfAscending(index, topByte, recordCount)) return true;
    this.recordCount = kernel.dropRepeats(index, topByte, this.#recordsBytes(), recordCount);
    this.#recordWord = words[(addresses.room >> 2) + Room.NextRecord] >> 2;
    this.#roomEndWord = this.#recordWord - (this.recordCount << 1);
    return false;
  }
}
