// A *source* holds activations until the queue comes for them. The timers are one source, and each
// inbox for other threads is another.
//
// `advance()` drains the sources into the pending store, after the step's direct calls. When the
// queue is too small for everything, two rules keep anyone from being starved:
//
//   1. Sources take turns. One that has got something in goes behind those that are still waiting.
//   2. If a source was left waiting, the sources are drained again straight after the step begins,
//      ahead of its direct calls. This *head start* may store half as many bytes as the full queue
//      held, and is never given in two steps in a row.

import type { Encoded } from "../store/store.js";
import type { Stores } from "./stores.js";
import { COPY_PATH, type OperatorSink, type QueueOperator } from "./timers/operators.js";

export interface ActivationSource {
  /** Takes in what has arrived, and returns whether anything waits to be drained. */
  pollArrivals(): boolean;
  /** Hands what has arrived to `sink` until the sink refuses, and keeps the rest. */
  drain(sink: Sink): void;
  /** While the queue is parked it does not look at its sources, so each must report its arrivals. */
  setParked?(parked: boolean): void;
  /** The queue is disposed, and will not drain this source again. */
  dispose(): void;
}

/** What a source is drained into. Once it has refused a path, it refuses the rest of that drain. */
export interface Sink extends OperatorSink {
  /** Returns false if there is no room. */
  admit(path: readonly number[]): boolean;
  /** Takes strictly ascending segments, and returns how many got in. */
  admitExtensions(prefix: readonly number[], segments: Uint32Array): number;
  /** Whether `maxBytes` has room for that many paths, if none has more than `length` segments. */
  hasRoomFor(count: number, length: number): boolean;
}

/** More than any store holds, and still a small integer. */
const NO_LIMIT = 2 ** 30 - 1;

/** A queue's sources, and the sink that they are drained into. */
export class Sources implements Sink {
  readonly #stores: Stores;
  readonly #countOperator: () => void;
  /** In the order of their turns. */
  #sources = new Set<ActivationSource>();
  #parked = false;
  #hadHeadStart = false;
  /** The size to which the drain in progress may fill the store. */
  #limitBytes = 0;
  #refused = false;
  /** Whether the source that has the turn has got a path in. */
  #gotAnyIn = false;
  /** A source that got nothing in is owed one path in the head start, even if that passes the limit. */
  #isOwedOne = false;

  /** `countOperator` is called for each operator that a timer queues. */
  constructor(stores: Stores, countOperator: () => void) {
    this.#stores = stores;
    this.#countOperator = countOperator;
  }

  add(source: ActivationSource): void {
    if (this.#sources.has(source)) return;
    this.#sources.add(source);
    if (this.#parked) source.setParked?.(true);
  }

  remove(source: ActivationSource): void {
    this.#sources.delete(source);
  }

  pollArrivals(): boolean {
    for (const source of this.#sources) if (source.pollArrivals()) return true;
    return false;
  }

  setParked(parked: boolean): void {
    this.#parked = parked;
    for (const source of this.#sources) source.setParked?.(parked);
  }

  /** Adds what has arrived to the step's direct calls. */
  beforeSwap(): void {
    this.#drain(NO_LIMIT);
    this.#isOwedOne = this.#refused && !this.#gotAnyIn;
  }

  /** Gives the sources their head start, if one is due. */
  afterSwap(): void {
    this.#hadHeadStart = this.#refused && !this.#hadHeadStart;
    if (this.#hadHeadStart) this.#drain(this.#stores.active.usedBytes >> 1);
  }

  dispose(): void {
    for (const source of this.#sources) source.dispose();
    this.#sources.clear();
  }

  admit(path: readonly number[]): boolean {
    const isAllowed = this.#limitBytes === NO_LIMIT || this.#bytesWith(path) <= this.#limitBytes;
    this.#refused ||= !(isAllowed || this.#isOwedOne) || !this.#stores.admit(path);
    if (!this.#refused) this.#noteAdmitted();
    return !this.#refused;
  }

  admitOperator(operator: QueueOperator, encoded: Encoded, segment: number): boolean {
    const isOpen = this.#limitBytes === NO_LIMIT && !this.#refused;
    if (isOpen && this.#stores.pending.addExtension(encoded, segment)) this.#noteAdmitted();
    else if (!this.admit(operator[COPY_PATH]())) return false;
    this.#countOperator();
    return true;
  }

  admitExtensions(prefix: readonly number[], segments: Uint32Array): number {
    if (this.#refused) return 0;
    const owedBytes = this.#isOwedOne ? this.#bytesWith([...prefix, segments[0]]) : 0;
    const limitBytes = Math.max(this.#limitBytes, owedBytes);
    const count = this.#stores.admitExtensions(prefix, segments, limitBytes);
    if (count > 0) this.#noteAdmitted();
    this.#refused = count < segments.length;
    return count;
  }

  hasRoomFor(count: number, length: number): boolean {
    return this.#limitBytes === NO_LIMIT && this.#stores.hasRoomFor(count, length);
  }

  /** Gives each source its turn, until one is refused. */
  #drain(limitBytes: number): void {
    this.#limitBytes = limitBytes;
    this.#refused = false;
    for (const source of this.#sources) {
      this.#gotAnyIn = false;
      source.drain(this);
      if (!this.#refused) continue;
      const sources = [...this.#sources];
      const served = sources.splice(0, sources.indexOf(source) + (this.#gotAnyIn ? 1 : 0));
      this.#sources = new Set([...sources, ...served]);
      return;
    }
  }

  #noteAdmitted(): void {
    this.#gotAnyIn = true;
    this.#isOwedOne = false;
  }

  #bytesWith(path: readonly number[]): number {
    return this.#stores.pending.usedBytes + this.#stores.bytesFor(path);
  }
}
