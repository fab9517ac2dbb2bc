// What has arrived at one inbox, and waits for an `advance()`. It goes into the queue in order of
// arrival, so when the queue is too small for all of it, no handle is starved by the others.

import type { Intake } from "../queue/sources.js";
import { byWord, type ExtensionSet } from "./extension-set.js";
import type { Target } from "./transport.js";

/** Extensions go to the queue in batches that double in size, so a full queue wastes little work. */
const FIRST_BATCH = 32;
const LARGEST_BATCH = 2 ** 14;

/** A view of each of those sizes, on one buffer that all inboxes of the thread share. */
let batches: Uint32Array[] | undefined;

function batchFor(round: number): Uint32Array {
  if (batches === undefined) {
    const buffer = new Uint32Array(LARGEST_BATCH);
    batches = [];
    for (let size = FIRST_BATCH; size <= LARGEST_BATCH; size *= 2)
      batches.push(buffer.subarray(0, size));
  }
  return batches[Math.min(round, batches.length - 1)];
}

interface Arrival {
  readonly path: readonly number[];
  /** The path's text, if the path itself has arrived; or else the set of its extensions. */
  readonly what: string | ExtensionSet;
  /** The extension at which a full queue cut the last turn short. The next turn starts there. */
  resumeAt: number;
  next: Arrival | undefined;
}

class HandleTarget implements Target {
  readonly extensions: ExtensionSet | undefined;
  readonly #arrivals: Arrivals;
  readonly #path: readonly number[];
  readonly #text: string;

  constructor(arrivals: Arrivals, path: readonly number[], extensions: ExtensionSet | undefined) {
    this.extensions = extensions;
    this.#arrivals = arrivals;
    this.#path = path;
    this.#text = path.join();
  }

  pathArrived(): void {
    this.#arrivals.add(this.#path, this.#text);
  }

  extensionsArrived(): void {
    if (this.extensions?.isEmpty === false) this.#arrivals.add(this.#path, this.extensions);
  }
}

export class Arrivals {
  #first: Arrival | undefined;
  #last: Arrival | undefined;
  /** The `what` of each arrival in the line, so that repeats take no room. */
  readonly #waiting = new Set<Arrival["what"]>();

  get size(): number {
    return this.#waiting.size;
  }

  /** Where a receiver is to report the arrivals of a new handle. */
  targetFor(path: readonly number[], extensions: ExtensionSet | undefined): Target {
    return new HandleTarget(this, path, extensions);
  }

  add(path: readonly number[], what: Arrival["what"]): void {
    if (this.#waiting.has(what)) return;
    this.#waiting.add(what);
    this.#append({ path, what, resumeAt: 0, next: undefined });
  }

  drain(intake: Intake): void {
    for (let arrival; !intake.refused && (arrival = this.#first);) {
      const { admitted } = intake;
      if (typeof arrival.what === "string") intake.admit(arrival.path);
      else drainExtensions(arrival, arrival.what, intake);
      if (intake.refused && intake.admitted === admitted) return;
      this.#first = arrival.next;
      if (this.#first === undefined) this.#last = undefined;
      if (intake.refused) this.#append(arrival);
      else this.#waiting.delete(arrival.what);
    }
  }

  #append(arrival: Arrival): void {
    arrival.next = undefined;
    if (this.#last === undefined) this.#first = arrival;
    else this.#last.next = arrival;
    this.#last = arrival;
  }
}

/** Finishes the pass that was cut short, if one was, and then makes a whole one. */
function drainExtensions(arrival: Arrival, extensions: ExtensionSet, intake: Intake): void {
  let isWholePass = arrival.resumeAt === 0;
  for (let round = 0; ; round++) {
    const batch = batchFor(round);
    const count = extensions.take(arrival.resumeAt, batch);
    const admitted = count > 0 ? intake.admitExtensions(arrival.path, batch.subarray(0, count)) : 0;
    if (admitted < count) {
      arrival.resumeAt = batch[admitted];
      const raise = extensions.raiseWord.bind(extensions);
      return byWord(count - admitted, (position) => batch[admitted + position], raise);
    }
    arrival.resumeAt = count === batch.length ? batch[count - 1] + 1 : 0;
    if (count === batch.length) continue;
    if (isWholePass) return;
    isWholePass = true;
  }
}
