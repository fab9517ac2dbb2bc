// When to compact, grow and shrink: all the policy that the two stores lack.
//
// Each store may take half of `maxBytes`. The pending one becomes the active one where it lies, so
// `advance` needs no room, and the other half is free for the next step's activations.

import type { Backend, PathStore } from "../store/store.js";
import { Steps } from "./activator.js";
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
const WINDOW_STEPS = 32;

/** A compaction that leaves less than one part in this many free would soon be needed again. */
const WORTHWHILE_PARTS = 8;

function roundUp(bytes: number): number {
  return Math.ceil(bytes / 8) * 8;
}

export class Ledger {
  readonly steps = new Steps();
  lastCompacted = 0;
  compactions = 0;
  entriesCompacted = 0;
  declare pending: PathStore;
  declare active: PathStore;

  readonly #settings: Settings;
  readonly #minQuota: number = 0;
  readonly #storeLimit: number;
  #full = false;
  #peakBytes = 0;

  constructor(backend: Backend, settings: Settings) {
    this.pending = backend.createStore();
    this.active = backend.createStore();
    this.#settings = settings;
    this.#minQuota = Math.min(settings.minThreshold, MAX_STORE_BYTES) | 0;
    this.#storeLimit = Math.min(Math.floor(settings.maxBytes / 16) * 8, MAX_STORE_BYTES) | 0;
  }

  get threshold(): number {
    const { growthFactor, minThreshold } = this.#settings;
    return growthFactor === Infinity
      ? Infinity
      : Math.max(minThreshold, growthFactor * this.lastCompacted);
  }

  /** Records a path that the pending store refused, or throws `CapacityError`. */
  add(call: string, path: readonly number[]): void {
    if (this.#full || !this.#place(path, true)) {
      this.checkFits(call, path);
      // An empty queue is never marked full: nobody would advance it, so it would stay so.
      this.#full = this.pending.count > 0;
      throw this.#noRoom(call, path, "the queue is full until the next advance()");
    }
  }

  /** Records a path that arrives during `advance()`, if there is room. */
  admit(path: readonly number[]): boolean {
    return this.pending.add(path) || this.#place(path, false);
  }

  /** Refuses a path that is to arrive later, if not even an empty queue could hold it. */
  checkFits(call: string, path: readonly number[]): void {
    if (this.pending.bytesFor(path) > this.#storeLimit)
      throw this.#noRoom(call, path, "the path can never fit");
  }

  /** Makes the pending store refuse the next path, so that it comes through {@link add}. */
  interceptNextAdd(): void {
    this.pending.setQuota(0);
  }

  /** Compacts on request, and gives back all spare storage. */
  trim(): void {
    this.#compact(true);
    for (const store of [this.pending, this.active]) store.resize(roundUp(store.usedBytes));
  }

  advance(): void {
    const { pending, active } = this;
    if (pending.capacityBytes > MIN_STORE_BYTES)
      this.#peakBytes = Math.max(this.#peakBytes, pending.usedBytes);
    this.lastCompacted = pending.compact();
    // A lower bound on the threshold: few steps get far enough to need the real one.
    active.clear(this.#minQuota);
    this.active = pending;
    this.pending = active;
    this.#full = false;
    if ((++this.steps.count & (WINDOW_STEPS - 1)) === 0) this.#endWindow();
  }

  release(): void {
    for (const store of [this.pending, this.active]) {
      store.clear(0);
      store.resize(0);
    }
    this.lastCompacted = 0;
  }

  #place(path: readonly number[], counted: boolean): boolean {
    const { pending } = this;
    const bytes = pending.bytesFor(path);
    pending.setQuota(0);
    if (!this.#makeRoom(bytes) && !this.#compactForRoom(bytes, counted)) return false;
    pending.setQuota(MAX_STORE_BYTES);
    pending.add(path);
    if (pending.count > this.threshold) this.#compact(counted);
    pending.setQuota(Math.min(this.threshold, MAX_STORE_BYTES) | 0);
    return true;
  }

  /** If need be, grows by half; or, when memory is short, by as little as keeps growth amortized. */
  #makeRoom(bytes: number): boolean {
    const { pending } = this;
    const needed = pending.usedBytes + bytes;
    if (needed <= pending.capacityBytes) return true;
    if (needed > this.#storeLimit) return false;
    const growBy = (share: number): boolean => {
      const wanted = Math.max(needed, pending.capacityBytes * (1 + share), MIN_STORE_BYTES);
      return pending.resize(Math.min(roundUp(wanted), this.#storeLimit) | 0);
    };
    return growBy(1 / 2) || growBy(1 / WORTHWHILE_PARTS);
  }

  #compactForRoom(bytes: number, counted: boolean): boolean {
    const { pending } = this;
    if (pending.count === 0) return false;
    this.#compact(counted);
    const free = pending.capacityBytes - pending.usedBytes;
    return free >= pending.capacityBytes / WORTHWHILE_PARTS && this.#makeRoom(bytes);
  }

  #compact(counted: boolean): void {
    const { pending } = this;
    if (counted) {
      this.compactions++;
      this.entriesCompacted += pending.count;
    }
    this.#peakBytes = Math.max(this.#peakBytes, pending.usedBytes);
    this.lastCompacted = pending.compact();
  }

  /** Shrinks a store to twice the window's peak, if that at least halves it. */
  #endWindow(): void {
    const wanted = Math.max(roundUp(2 * this.#peakBytes), MIN_STORE_BYTES);
    for (const store of [this.pending, this.active]) {
      if (store.capacityBytes > 2 * wanted) store.resize(wanted | 0);
    }
    this.#peakBytes = 0;
  }

  #noRoom(call: string, path: readonly number[], problem: string): CapacityError {
    const { pending } = this;
    const atLimit =
      pending.capacityBytes === this.#storeLimit ||
      pending.usedBytes + pending.bytesFor(path) > this.#storeLimit;
    const cause = atLimit ? `maxBytes is ${this.#settings.maxBytes}` : "memory has run out";
    return new CapacityError(
      `${call}: ${problem}: ${pending.count} entries are pending, and ${cause}`,
    );
  }
}
