// When to compact, grow, shrink and refuse: all the policy that the two stores lack.
//
// Each store may take half of `maxBytes`. The pending one becomes the active one where it lies, so
// `advance` needs no room, and the other half is free for the next step's activations.

import { CapacityError } from "../common/allocation.js";
import { StackGuard } from "../common/stack.js";
import type { IntegerArray } from "../common/typed-arrays.js";
import type { Backend, Batch, Encoded, PathStore } from "../store/store.js";
import type { Settings } from "./options.js";

/** Sixteen short paths, which covers the usual step of a real dataflow. */
const MIN_STORE_BYTES = 128;

/** Keeps every size and count a small integer, and two full stores inside the kernel's 2 GiB. */
const MAX_STORE_BYTES = 2 ** 30 - 8;

/** More than either store takes for the longest path. */
const MAX_ENTRY_BYTES = 2048;

/**
 * Capacity is checked against the peak of each window of this many steps. A burst is forgotten
 * after the rest of its own window and all of the next: fewer than 64 steps.
 */
const WINDOW_STEPS = 32;

/** A compaction that leaves less than this share of a store free would soon be needed again. */
const MIN_SHARE_FREED = 1 / 8;

/** A store grows by this share of its size; or, when memory is short, by as little as stays amortized. */
const GROWTH = 1 / 2;
const LEAST_GROWTH = 1 / 8;

/** From this size, a store is not too small to pay for a full check of the stack at each resize. */
const LONG_RESIZE_BYTES = 2 ** 16;

/** By backend, since the code of one may have been compiled when the other's has not. */
const resizeGuards = {
  wasm: /* @__PURE__ */ new StackGuard(),
  js: /* @__PURE__ */ new StackGuard(),
};

/** What brings on a compaction. The stats leave out those within `advance()`. */
const enum Occasion {
  Call,
  Advance,
}

function roundUp(bytes: number): number {
  return Math.ceil(bytes / 8) * 8;
}

/** Counts `advance()` calls, so that an `Activator` can tell whether its path is still pending. */
export class Steps {
  count = 0;
}

/** A queue's two stores: the pending entries, and the active set that they become. */
export class Stores {
  readonly steps = new Steps();
  declare pending: PathStore;
  declare active: PathStore;
  lastCompacted = 0;
  compactions = 0;
  entriesCompacted = 0;
  disposed = false;

  readonly #settings: Settings;
  readonly #resizeGuard: StackGuard;
  readonly #storeLimitBytes: number = 0;
  /** `minThreshold`, as a small integer. */
  readonly #minQuota: number = 0;
  #full = false;
  #parked = false;
  #peakBytes = 0;

  constructor(backend: Backend, settings: Settings) {
    this.pending = backend.createStore();
    this.active = backend.createStore();
    this.#settings = settings;
    this.#resizeGuard = resizeGuards[backend.name];
    this.#storeLimitBytes = Math.min(Math.floor(settings.maxBytes / 16) * 8, MAX_STORE_BYTES) | 0;
    this.#minQuota = Math.min(settings.minThreshold, MAX_STORE_BYTES) | 0;
  }

  get threshold(): number {
    const { growthFactor, minThreshold } = this.#settings;
    return growthFactor === Infinity
      ? Infinity
      : Math.max(minThreshold, growthFactor * this.lastCompacted);
  }

  setParked(parked: boolean): void {
    this.#parked = parked;
    this.#updateFastRoute();
  }

  /** Records a path that the fast route refused, or throws `CapacityError`. */
  add(call: string, path: Encoded): void {
    if (this.#full || !this.#place(path, Occasion.Call))
      this.#refuse(call, this.pending.bytesFor(path));
  }

  /** Records a batch, or throws `CapacityError` after as much of it as fits. */
  addExtensions(
    call: string,
    prefix: readonly number[],
    segments: IntegerArray,
    count: number,
  ): void {
    const batch = this.pending.openBatch(call, prefix, segments, count);
    if (this.disposed) return;
    if (!this.#full) this.#placeBatch(batch, Occasion.Call, MAX_STORE_BYTES);
    const refusedBytes = batch.nextBytes();
    if (refusedBytes > 0) this.#refuse(call, refusedBytes);
  }

  /** Records a path that arrives during `advance()`, if there is room. */
  admit(path: readonly number[]): boolean {
    const refused = this.pending.addOrReturnCode(path);
    return refused === undefined || this.#place(refused, Occasion.Advance);
  }

  /** As `admit`, for strictly ascending segments, until the store holds `limitBytes`. Returns how many. */
  admitExtensions(prefix: readonly number[], segments: Uint32Array, limitBytes: number): number {
    const batch = this.pending.openBatch("advance", prefix, segments, segments.length);
    return this.#placeBatch(batch, Occasion.Advance, limitBytes);
  }

  /** What `path` takes in a store. */
  bytesFor(path: readonly number[]): number {
    return this.pending.bytesFor(this.pending.encode(path));
  }

  /** Whether the limit leaves room for `count` more paths of at most `length` segments. */
  hasRoomFor(count: number, length: number): boolean {
    const { pending } = this;
    const bytes = this.bytesFor(Array.from({ length }, () => 0xffffffff));
    return pending.usedBytes + count * bytes <= this.#storeLimitBytes;
  }

  /** Refuses a path that is to arrive later, if not even an empty queue could hold it. */
  checkFits(call: string, path: ArrayLike<number>, length = path.length): void {
    if (this.#storeLimitBytes >= MAX_ENTRY_BYTES) return;
    const bytes = this.bytesFor(Array.from(path).slice(0, length));
    if (bytes > this.#storeLimitBytes) this.#refuse(call, bytes);
  }

  /** Compacts on request, and gives back all spare storage. */
  trim(): void {
    this.#compact(Occasion.Call);
    this.#checkStackToResize();
    for (const store of [this.pending, this.active]) store.resize(roundUp(store.usedBytes));
    this.#updateFastRoute();
  }

  /** `distinct` entries are known to differ. If the store has no others, it has no repeats to drop. */
  advance(distinct: number): void {
    // A worker that waits on its peers takes thousands of steps with nothing in them.
    if (this.pending.count + this.active.count > 0) this.#swap(distinct);
    if ((++this.steps.count & (WINDOW_STEPS - 1)) === 0) this.#endWindow();
  }

  dispose(): void {
    this.#checkStackToResize();
    for (const store of [this.pending, this.active]) {
      store.clear();
      store.resize(0);
    }
    this.disposed = true;
    this.lastCompacted = 0;
    this.#updateFastRoute();
  }

  /**
   * Decides how many entries the pending store may take by itself. Every method that changes a
   * store, or anything read here, ends by calling this.
   *
   * Invariant: the fast route takes a path only if storing it is all there is to do. So it is
   * closed while the queue must refuse or must wake someone, and it closes at the threshold. The
   * store closes it when it has no room, as a disposed one never has.
   */
  #updateFastRoute(): void {
    let quota = this.#minQuota;
    if (this.#full || this.#parked) quota = 0;
    // The threshold is never below `minThreshold`, so it is worked out only for the few steps that
    // get that far.
    else if (this.pending.count >= quota) quota = Math.min(this.threshold, MAX_STORE_BYTES) | 0;
    this.pending.setQuota(quota);
  }

  #swap(distinct: number): void {
    const { pending, active } = this;
    if (pending.capacityBytes > MIN_STORE_BYTES) this.#notePeak();
    this.lastCompacted = pending.count === distinct ? pending.finishLater() : pending.finish();
    active.clear();
    this.active = pending;
    this.pending = active;
    this.#full = false;
    this.#updateFastRoute();
  }

  /** Stores `path`, growing or compacting as needed. */
  #place(path: Encoded, occasion: Occasion): boolean {
    const { pending } = this;
    const hasRoom = this.#findRoom(pending.bytesFor(path), occasion);
    if (hasRoom) {
      pending.setQuota(pending.count + 1);
      pending.addEncoded(path);
    }
    if (pending.count > this.threshold) this.#compact(occasion);
    this.#updateFastRoute();
    return hasRoom;
  }

  /** Stores as many entries at a time as the room and the threshold allow, and returns the total. */
  #placeBatch(batch: Batch, occasion: Occasion, limitBytes: number): number {
    const { pending } = this;
    let stored = 0;
    for (let bytes; (bytes = batch.nextBytes()) > 0 && this.#findRoom(bytes, occasion);) {
      const roomBytes = Math.min(pending.capacityBytes, limitBytes) - pending.usedBytes;
      if (roomBytes < bytes) break;
      // The store may be past its threshold already, if the stack was too short for a compaction.
      const untilThreshold = Math.max(this.threshold - pending.count, 0);
      // No more entries than bytes can fit, so this keeps the count a small integer at no loss.
      stored += batch.store(Math.min(untilThreshold + 1, roomBytes) | 0, roomBytes);
      if (pending.count > this.threshold) this.#compact(occasion);
    }
    this.#updateFastRoute();
    return stored;
  }

  #findRoom(bytes: number, occasion: Occasion): boolean {
    const { pending } = this;
    if (this.#grow(bytes)) return true;
    if (pending.count === 0) return false;
    this.#compact(occasion);
    const freeBytes = pending.capacityBytes - pending.usedBytes;
    return freeBytes >= pending.capacityBytes * MIN_SHARE_FREED && this.#grow(bytes);
  }

  /** Makes room for `bytes` more, if it can. */
  #grow(bytes: number): boolean {
    const { pending } = this;
    const needed = pending.usedBytes + bytes;
    if (needed <= pending.capacityBytes) return true;
    if (needed > this.#storeLimitBytes) return false;
    this.#checkStackToResize();
    const growBy = (share: number): boolean => {
      const wanted = Math.max(needed, pending.capacityBytes * (1 + share), MIN_STORE_BYTES);
      return pending.resize(Math.min(roundUp(wanted), this.#storeLimitBytes) | 0);
    };
    return growBy(GROWTH) || growBy(LEAST_GROWTH);
  }

  #compact(occasion: Occasion): void {
    const { count } = this.pending;
    this.#notePeak();
    this.lastCompacted = this.pending.compact();
    if (occasion === Occasion.Advance) return;
    this.compactions++;
    this.entriesCompacted += count;
  }

  #checkStackToResize(): void {
    this.#resizeGuard.check(this.pending.capacityBytes >= LONG_RESIZE_BYTES);
  }

  #notePeak(): void {
    this.#peakBytes = Math.max(this.#peakBytes, this.pending.usedBytes);
  }

  /** Shrinks a store to twice the window's peak, if that at least halves it. */
  #endWindow(): void {
    const wanted = Math.max(roundUp(2 * this.#peakBytes), MIN_STORE_BYTES) | 0;
    this.#shrink(this.pending, wanted);
    this.#shrink(this.active, wanted);
    this.#peakBytes = 0;
    this.#updateFastRoute();
  }

  #shrink(store: PathStore, bytes: number): void {
    if (store.capacityBytes > 2 * bytes && this.#resizeGuard.allows(false)) store.resize(bytes);
  }

  #refuse(call: string, bytes: number): never {
    if (bytes > this.#storeLimitBytes) throw this.#noRoom(call, bytes, "the path can never fit");
    // An empty queue is never marked full. Nobody would advance it, so it would stay full for ever.
    this.#full = this.pending.count > 0;
    this.#updateFastRoute();
    throw this.#noRoom(call, bytes, "the queue is full until the next advance()");
  }

  #noRoom(call: string, bytes: number, problem: string): CapacityError {
    const { pending } = this;
    const limitBytes = this.#storeLimitBytes;
    const atLimit = pending.capacityBytes === limitBytes || pending.usedBytes + bytes > limitBytes;
    const limit =
      limitBytes === MAX_STORE_BYTES
        ? "they may take at most 1 GiB, however high maxBytes is"
        : `maxBytes is ${this.#settings.maxBytes}`;
    const cause = atLimit
      ? limit
      : "memory has run out; call dispose() on the queues that you are done with";
    return new CapacityError(
      `${call}: ${problem}: ${pending.count} entries are pending, and ${cause}`,
    );
  }
}
