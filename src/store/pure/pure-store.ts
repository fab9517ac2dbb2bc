// The store in plain TypeScript: one typed array, filled from both ends.
//
//   words   | 2 0 3 | 1 7 | ->   free   <- | 3 | 0 |
//             paths, each behind its length    where each starts, the first entry last

import { MAX_SEGMENTS, WORD_BYTES } from "../../../assembly/shared.js";
import { tryAllocate } from "../../common/allocation.js";
import { copyPath, readPath, type Path, type PathVisitor } from "../../common/path.js";
import { checkSegments } from "../../common/segments.js";
import { StackGuard } from "../../common/stack.js";
import { isSigned, lengthOf, type IntegerArray } from "../../common/typed-arrays.js";
import { interrupted, type Backend, type Batch, type PathStore } from "../store.js";
import { compact } from "./compaction.js";
import type { Contents } from "./contents.js";

/** The path that was read last. Reusing one array spares an allocation a call. */
const input = /* @__PURE__ */ new Uint32Array(MAX_SEGMENTS);

/** Compacting this many entries, or fewer, is a short change. */
const FEW_ENTRIES = 64;

const compactionGuard = /* @__PURE__ */ new StackGuard();

class PureStore implements PathStore<readonly number[]>, Contents {
  words = new Uint32Array(0);
  count = 0;
  endWord = 0;
  oldCount = 0;
  oldEndWord = 0;
  #quota = 0;
  #generation = 0;
  #sortIsOwed = false;

  get capacityBytes(): number {
    return this.words.length * WORD_BYTES;
  }

  get usedBytes(): number {
    return (this.endWord + this.count) * WORD_BYTES;
  }

  setQuota(quota: number): void {
    this.#quota = quota;
  }

  addOrReturnCode(path: Path): readonly number[] | undefined {
    const length = readPath("activate", path, input);
    const at = this.#reserve(length);
    if (at === 0) return copyPath("activate", input.subarray(0, length));
    const words = this.words;
    for (let i = 0; i < length; i++) words[at + i] = input[i];
    return undefined;
  }

  addEncoded(path: readonly number[]): boolean {
    return this.#addPrefix(path, path.length);
  }

  addExtension(prefix: readonly number[], segment: number): boolean {
    if (!this.#addPrefix(prefix, prefix.length + 1)) return false;
    this.words[this.endWord - 1] = segment;
    return true;
  }

  addExtensions(prefix: Path, segments: IntegerArray, count?: number): boolean {
    const call = "activateExtensions";
    const length = readPath(call, prefix, input);
    count ??= lengthOf(segments);
    const fits = this.endWord + this.count + count * (length + 3) <= this.words.length;
    if (count === 0 || length === MAX_SEGMENTS || this.count + count > this.#quota || !fits)
      return false;
    if (isSigned(segments)) checkSegments(call, segments, count);
    const words = this.words;
    for (let i = 0; i < count; i++) {
      const at = this.#reserve(length + 1);
      for (let k = 0; k < length; k++) words[at + k] = input[k];
      words[at + length] = segments[i];
    }
    return true;
  }

  encode(path: readonly number[]): readonly number[] {
    return path;
  }

  encodeExtension(prefix: readonly number[]): readonly number[] {
    return prefix;
  }

  bytesFor(path: readonly number[]): number {
    return (path.length + 2) * WORD_BYTES;
  }

  openBatch(
    call: string,
    prefix: readonly number[],
    segments: IntegerArray,
    length: number,
  ): Batch {
    if (isSigned(segments)) checkSegments(call, segments, length);
    let next = 0;
    const entryBytes = this.bytesFor(prefix) + WORD_BYTES;
    return {
      nextBytes: () => (next < length ? entryBytes : 0),
      store: (maxCount, maxBytes) => {
        const count = Math.min(length - next, maxCount, maxBytes / entryBytes) | 0;
        this.#quota = this.count + count;
        for (const end = next + count; next < end; next++)
          this.addExtension(prefix, segments[next]);
        return count;
      },
    };
  }

  compact(): number {
    compactionGuard.check(this.count > FEW_ENTRIES);
    return this.finish();
  }

  finish(): number {
    this.#quota = 0;
    this.#sortIsOwed = false;
    if (this.count > 1) compact(this);
    return this.count;
  }

  finishLater(): number {
    this.#quota = 0;
    this.#sortIsOwed = true;
    return this.count;
  }

  clear(): void {
    this.count = this.endWord = this.oldCount = this.oldEndWord = 0;
    this.#sortIsOwed = false;
    this.#generation++;
  }

  resize(capacityBytes: number): boolean {
    const old = this.words;
    const words = tryAllocate(() => new Uint32Array(capacityBytes / WORD_BYTES));
    if (words === undefined) return false;
    words.set(old.subarray(0, this.endWord));
    words.set(old.subarray(old.length - this.count), words.length - this.count);
    this.words = words;
    return true;
  }

  forExtensions(prefix: Path, action: (segment: number) => void): void {
    this.#forExtensionsOfInput(readPath("forExtensions", prefix, input), action);
  }

  extensions(prefix: Path): Uint32Array {
    const length = readPath("extensions", prefix, input);
    let count = 0;
    this.#forExtensionsOfInput(length, () => count++);
    const segments = new Uint32Array(count);
    count = 0;
    this.#forExtensionsOfInput(length, (segment) => (segments[count++] = segment));
    return segments;
  }

  forEach(action: (path: number[]) => void): void {
    if (this.#sortIsOwed) this.compact();
    const generation = this.#generation;
    for (let i = 0; i < this.count; i++) {
      const start = this.#startOf(i);
      const path: number[] = [];
      for (let k = 1; k <= this.words[start]; k++) path.push(this.words[start + k]);
      action(path);
      if (this.#generation !== generation) throw interrupted("forEachActive");
    }
  }

  scan(visit: PathVisitor): void {
    if (this.#sortIsOwed) this.compact();
    for (let i = 0; i < this.count; i++) {
      const start = this.#startOf(i);
      visit(this.words, start + 1, this.words[start]);
    }
  }

  #forExtensionsOfInput(length: number, action: (segment: number) => void): void {
    if (this.#sortIsOwed) this.compact();
    const generation = this.#generation;
    let next = 0;
    for (let high = this.count; next < high;) {
      const middle = (next + high) >>> 1;
      if (this.#compareToInput(middle, length) < 0) next = middle + 1;
      else high = middle;
    }
    // Found before the first callback, which may read another path.
    let end = next;
    for (let stride = 1; stride > 0;) {
      const inside =
        end + stride <= this.count && this.#compareToInput(end + stride - 1, length) === 0;
      if (inside) end += stride;
      stride = inside ? stride * 2 : stride >> 1;
    }

    for (let last = -1; next < end; next++) {
      const segment = this.words[this.#startOf(next) + 1 + length];
      if (segment === last) continue;
      action((last = segment));
      if (this.#generation !== generation) throw interrupted("forExtensions");
    }
  }

  /** Adds a path whose segments the caller is to write. Returns where they go, or 0 to refuse the path. */
  #reserve(length: number): number {
    const words = this.words;
    const start = this.endWord;
    if (this.count >= this.#quota || start + this.count + length + 2 > words.length) return 0;
    words[words.length - ++this.count] = start;
    words[start] = length;
    this.endWord = start + 1 + length;
    return start + 1;
  }

  /** Adds a path of `length` segments, and writes those that `prefix` has. */
  #addPrefix(prefix: readonly number[], length: number): boolean {
    const at = this.#reserve(length);
    if (at === 0) return false;
    const words = this.words;
    for (let i = 0; i < prefix.length; i++) words[at + i] = prefix[i];
    return true;
  }

  #startOf(entry: number): number {
    return this.words[this.words.length - 1 - entry];
  }

  /** Zero if the entry extends the input; otherwise, on which side of those that do it sorts. */
  #compareToInput(entry: number, inputLength: number): number {
    const words = this.words;
    const start = this.#startOf(entry);
    const length = words[start];
    for (let k = 0; k < length && k < inputLength; k++) {
      if (words[start + 1 + k] !== input[k]) return words[start + 1 + k] - input[k];
    }
    return length > inputLength ? 0 : -1;
  }
}

export const pureBackend: Backend = { name: "js", createStore: () => new PureStore() };
