// What has arrived at one inbox, and waits for an `advance()`. It goes into the queue in order of
// arrival, so when the queue is too small for all of it, no handle is starved by the others.

import type { Sink } from "../queue/door.js";
import { byWord, type ExtensionSet } from "./extension-set.js";
import type { Target } from "./transport.js";

/** Extensions go to the queue in batches that double in size, so a full queue wastes little work. */
const FIRST_BATCH = 32;
const LARGEST_BATCH = 2 ** 14;

/** A view of each of those sizes, on one buffer that all inboxes of the thread share. */
let batches: Uint32Array[] = [];

/** This is done when a handle is shared, because `advance()` must not fail for want of memory. */
function allocateBatches(): void {
  const buffer = new Uint32Array(LARGEST_BATCH);
  const views: Uint32Array[] = [];
  for (let size = FIRST_BATCH; size <= LARGEST_BATCH; size *= 2)
    views.push(buffer.subarray(0, size));
  batches = views;
}

/** An item in an inbox's waiting list. It stands for a path, or for one handle's extensions of a path. */
class Arrival {
  readonly path: readonly number[];
  readonly extensions: ExtensionSet | undefined;
  openHandles = 0;
  isWaiting = false;
  /** The extension at which a full queue cut the last turn short. The next turn starts there. */
  resumeAt = 0;
  next: Arrival | undefined = undefined;

  constructor(path: readonly number[], extensions?: ExtensionSet) {
    this.path = path;
    this.extensions = extensions;
  }

  get isInUse(): boolean {
    return this.isWaiting || this.openHandles > 0;
  }
}

/**
 * Gives all the handles of a path the same arrival, so that repeats take no room. An open handle
 * keeps its own: looking it up for each activation made a large backlog four times as slow.
 */
class ArrivalsByPath {
  readonly #byText = new Map<string, Arrival>();
  #unusedSinceSweep = 0;

  /** The caller puts it in use at once. */
  get(path: readonly number[]): Arrival {
    const text = path.join();
    const arrival = this.#byText.get(text) ?? new Arrival(path);
    this.#byText.set(text, arrival);
    return arrival;
  }

  /**
   * Call it when an arrival loses a handle or leaves the list. Unused ones go many at a time, since
   * V8 is slow to delete and add one key of a large `Map` again and again.
   */
  review(arrival: Arrival): void {
    if (arrival.isInUse || 2 * ++this.#unusedSinceSweep < this.#byText.size) return;
    for (const [text, { isInUse }] of this.#byText) if (!isInUse) this.#byText.delete(text);
    this.#unusedSinceSweep = 0;
  }
}

type CreateExtensions = (size: number) => ExtensionSet;

/**
 * A port may outlive its handle for ever, so a closed target lets go of its extensions. Any that
 * still wait for delivery are held by the waiting list.
 */
class HandleTarget implements Target {
  readonly #extensionCount: number;
  readonly #arrivals: Arrivals;
  readonly #ofPath: Arrival;
  #ofExtensions: Arrival | undefined;
  #isOpen = true;

  constructor(arrivals: Arrivals, path: readonly number[], extensionCount: number) {
    this.#extensionCount = extensionCount;
    this.#arrivals = arrivals;
    this.#ofPath = arrivals.byPath.get(path);
    this.#ofPath.openHandles++;
  }

  get extensions(): ExtensionSet | undefined {
    const count = this.#extensionCount;
    if (count > 0)
      this.#ofExtensions ??= new Arrival(this.#ofPath.path, this.#arrivals.createExtensions(count));
    return this.#ofExtensions?.extensions;
  }

  pathArrived(): void {
    const arrivals = this.#arrivals;
    // Since this handle closed, its path may have got a new arrival.
    arrivals.add(this.#isOpen ? this.#ofPath : arrivals.byPath.get(this.#ofPath.path));
  }

  extensionsArrived(): void {
    if (this.#ofExtensions?.extensions?.isEmpty === false) this.#arrivals.add(this.#ofExtensions);
    if (!this.#isOpen) this.#ofExtensions = undefined;
  }

  closed(): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    this.#ofExtensions = undefined;
    this.#ofPath.openHandles--;
    this.#arrivals.byPath.review(this.#ofPath);
  }
}

export class Arrivals {
  readonly byPath = new ArrivalsByPath();
  #first: Arrival | undefined;
  #last: Arrival | undefined;
  readonly createExtensions: CreateExtensions;

  constructor(createExtensions: CreateExtensions) {
    this.createExtensions = createExtensions;
  }

  get isEmpty(): boolean {
    return this.#first === undefined;
  }

  /** Where a receiver is to report the arrivals of a new handle. */
  targetFor(path: readonly number[], extensionCount: number): Target {
    if (extensionCount > 0 && batches.length === 0) allocateBatches();
    return new HandleTarget(this, path, extensionCount);
  }

  add(arrival: Arrival): void {
    if (arrival.isWaiting) return;
    arrival.isWaiting = true;
    if (this.#last === undefined) this.#first = arrival;
    else this.#last.next = arrival;
    this.#last = arrival;
  }

  drain(sink: Sink): void {
    for (let arrival; (arrival = this.#first);) {
      const { path, extensions } = arrival;
      const gotIn = extensions ? drainExtensions(arrival, extensions, sink) : sink.admit(path);
      if (gotIn === false) return;
      this.#removeFirst(arrival);
      if (gotIn === "partly") return this.add(arrival);
      if (extensions === undefined) this.byPath.review(arrival);
    }
  }

  #removeFirst(first: Arrival): void {
    this.#first = first.next;
    if (this.#first === undefined) this.#last = undefined;
    first.next = undefined;
    first.isWaiting = false;
  }
}

/** Finishes the pass that was cut short, if one was, and then makes a whole one. Says if all got in. */
function drainExtensions(
  arrival: Arrival,
  extensions: ExtensionSet,
  sink: Sink,
): boolean | "partly" {
  let gotAnyIn = false;
  let isWholePass = arrival.resumeAt === 0;
  for (let taken = 0; ; taken++) {
    const batch = batches[Math.min(taken, batches.length - 1)];
    const count = extensions.take(arrival.resumeAt, batch);
    const admitted = count > 0 ? sink.admitExtensions(arrival.path, batch.subarray(0, count)) : 0;
    gotAnyIn ||= admitted > 0;
    if (admitted < count) {
      arrival.resumeAt = batch[admitted];
      const raise = extensions.raiseWord.bind(extensions);
      byWord(count - admitted, (position) => batch[admitted + position], raise);
      return gotAnyIn && "partly";
    }
    arrival.resumeAt = count === batch.length ? batch[count - 1] + 1 : 0;
    if (count === batch.length) continue;
    if (isWholePass) return true;
    isWholePass = true;
  }
}
