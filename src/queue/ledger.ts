// When to compact, grow and shrink: all the policy that the two stores lack.
//
// Each store may take half of `maxBytes`. The pending one becomes the active one where it lies, so
// `advance` needs no room, and the other half is free for the next step's activations.

import type { Path } from "../common/path.js";
import type { Backend, PathStore, Step } from "../store/store.js";
import { CapacityError } from "./capacity-error.js";
import type { Settings } from "./options.js";

/** Sixteen short paths, which covers the usual step of a real dataflow. */
const MIN_STORE_BYTES = 128;

/** Keeps every size and count a small integer, and two full stores inside the kernel's 2 GiB. */
const MAX_STORE_BYTES = 2 ** 30 - 8;

/**
 * Capacity is checked against the peak of each window of this many steps. A burst is forgotten
 * after the rest of its own window and all of the next: fewer than 64 steps.
 */
const WINDOW_STEPS = 30;

/** A compaction that leaves less than one part in this many free would soon be needed again. */
const WORTHWHILE_PARTS = 8;

function roundUp(bytes: number): number {
  return Math.ceil(bytes / 8) * 8;
}

export class Ledger implements Step {
  number = 0;
  /** Below this many pending entries, a push needs no bookkeeping. Zero sends every push to `add`. */
  quietCount = 0;
  lastCompacted = 0;
  compactions = 0;
  entriesCompacted = 0;
  declare pending: PathStore;
  declare active: PathStore;

  readonly #settings: Settings;
  readonly #minQuietCount: number = 0;
  readonly #storeLimit: number;
  #full = false;
  #peakBytes = 0;
  #windowLeft = WINDOW_STEPS;

  constructor(backend: Backend, settings: Settings) {
    this.pending = backend.createStore();
    this.active = backend.createStore();
    this.#settings = settings;
    this.#minQuietCount = Math.min(settings.minThreshold, MAX_STORE_BYTES) | 0;
    this.#storeLimit = Math.min(Math.floor(settings.maxBytes / 16) * 8, MAX_STORE_BYTES) | 0;
  }

  get threshold(): number {
    const { growthFactor, minThreshold } = this.#settings;
    return growthFactor === Infinity
      ? Infinity
      : Math.max(minThreshold, growthFactor * this.lastCompacted);
  }

  /** Records the staged path, or throws `CapacityError`. */
  add(call: string): void {
    if (this.#full || !this.#place(true)) {
      // An empty queue is never marked full: nobody would advance it, so it would stay so.
      this.#full = this.pending.count > 0;
      this.quietCount = 0;
      throw this.#noRoom(call, "the queue is full until the next advance()");
    }
    this.quietCount = Math.min(this.threshold, MAX_STORE_BYTES) | 0;
  }

  /** Records a path that arrives during `advance()`, if there is room. */
  admit(path: Path): boolean {
    this.pending.stage("advance", path);
    return this.#place(false);
  }

  /** Refuses a path that is to arrive later, if not even an empty queue could hold it. */
  checkFits(call: string, path: Path): void {
    this.pending.stage(call, path);
    if (this.pending.stagedBytes() > this.#storeLimit)
      throw this.#noRoom(call, "the path can never fit");
  }

  /** Compacts on request, and gives back all spare storage. */
  trim(): void {
    this.#compact(true);
    this.quietCount = 0;
    for (const store of [this.pending, this.active]) store.resize(roundUp(store.usedBytes));
  }

  advance(): void {
    const { pending, active } = this;
    this.#compact(false);
    active.clear();
    this.active = pending;
    this.pending = active;
    this.number++;
    this.quietCount = this.#minQuietCount;
    this.#full = false;
    if (--this.#windowLeft === 0) this.#endWindow();
  }

  release(): void {
    for (const store of [this.pending, this.active]) {
      store.clear();
      store.resize(0);
    }
    this.number++;
    this.lastCompacted = 0;
  }

  #place(counted: boolean): boolean {
    const { pending } = this;
    if (!pending.push() && !((this.#grow() || this.#compactForRoom(counted)) && pending.push()))
      return false;
    if (pending.count > this.threshold) this.#compact(counted);
    return true;
  }

  /** Grows by half; if memory is short, by as little as keeps growth amortized. */
  #grow(): boolean {
    const { pending } = this;
    const needed = pending.usedBytes + pending.stagedBytes();
    if (needed > this.#storeLimit) return false;
    const growBy = (share: number): boolean => {
      const wanted = Math.max(needed, pending.capacityBytes * (1 + share), MIN_STORE_BYTES);
      return pending.resize(Math.min(roundUp(wanted), this.#storeLimit) | 0);
    };
    return growBy(1 / 2) || growBy(1 / WORTHWHILE_PARTS);
  }

  #compactForRoom(counted: boolean): boolean {
    const { pending } = this;
    if (pending.count === 0) return false;
    this.#compact(counted);
    const free = pending.capacityBytes - pending.usedBytes;
    return (
      free >= pending.capacityBytes / WORTHWHILE_PARTS &&
      (free >= pending.stagedBytes() || this.#grow())
    );
  }

  #compact(counted: boolean): void {
    const { pending } = this;
    if (counted) {
      this.compactions++;
      this.entriesCompacted += pending.count;
    }
    this.#peakBytes = Math.max(this.#peakBytes, pending.usedBytes);
    pending.compact();
    this.lastCompacted = pending.count;
  }

  /** Shrinks a store to twice the window's peak, if that at least halves it. */
  #endWindow(): void {
    const wanted = Math.max(roundUp(2 * this.#peakBytes), MIN_STORE_BYTES);
    for (const store of [this.pending, this.active]) {
      if (store.capacityBytes > 2 * wanted) store.resize(wanted | 0);
    }
    this.#peakBytes = 0;
    this.#windowLeft = WINDOW_STEPS;
  }

  #noRoom(call: string, problem: string): CapacityError {
    const { pending } = this;
    const atLimit =
      pending.capacityBytes === this.#storeLimit ||
      pending.usedBytes + pending.stagedBytes() > this.#storeLimit;
    const cause = atLimit ? `maxBytes is ${this.#settings.maxBytes}` : "memory has run out";
    return new CapacityError(
      `${call}: ${problem}: ${pending.count} entries are pending, and ${cause}`,
    );
  }
}
