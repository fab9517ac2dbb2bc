import type { ExtensionSet } from "./extension-set.js";

/** A place in an inbox's line: for a path, or for one handle's extensions of it. */
export class Arrival {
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
export class ArrivalsByPath {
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
   * Call it when an arrival loses a handle or leaves the line. Unused ones go many at a time, since
   * V8 is slow to delete and add one key of a large `Map` again and again.
   */
  review(arrival: Arrival): void {
    if (arrival.isInUse || 2 * ++this.#unusedSinceSweep < this.#byText.size) return;
    for (const [text, { isInUse }] of this.#byText) if (!isInUse) this.#byText.delete(text);
    this.#unusedSinceSweep = 0;
  }
}
