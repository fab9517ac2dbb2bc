// Activations that the queue asks for, rather than being told: due timers, and other threads'.
//
// They get in at `advance()`, after the step's direct calls. When the queue is too small for
// everyone, two rules keep anyone from being starved:
//
//   1. Sources take turns. One that has got something in goes behind those still waiting.
//   2. After a step that left a source waiting, the sources get a head start on the next step's
//      direct calls. It is half of the room, and never comes two steps in a row.

import { COPY_PATH } from "./door.js";
import type { ActivationSource, Intake, OperatorIntake, Timed, Token } from "./door.js";
import type { Stores } from "./stores.js";

/** More than any store holds, and still a small integer. */
const NO_LIMIT = 2 ** 30 - 1;

/** What the timers may ask of a round, beyond what any source may. */
export interface TimerIntake extends Intake, OperatorIntake {
  /** Whether that many paths fit for certain, if none has more than `length` segments. */
  hasRoomFor(count: number, length: number): boolean;
}

/** The way into the queue for one round of the sources. */
class Round implements TimerIntake {
  /** Paths let in so far. */
  admitted = 0;
  refused = false;
  readonly #stores: Stores;
  readonly #countAsked: () => void;
  #limitBytes = 0;
  #owesOne = false;

  constructor(stores: Stores, countAsked: () => void) {
    this.#stores = stores;
    this.#countAsked = countAsked;
  }

  /** Starts a round that may fill the store up to `limitBytes`, or past it if it `owesOne` path. */
  open(limitBytes: number, owesOne: boolean): void {
    this.admitted = 0;
    this.refused = false;
    this.#limitBytes = limitBytes;
    this.#owesOne = owesOne;
  }

  admit(path: readonly number[]): boolean {
    this.refused ||= !this.#allows(path) || !this.#stores.admit(path);
    if (!this.refused) this.admitted++;
    return !this.refused;
  }

  admitOperator(operator: Timed, token: Token, segment: number): boolean {
    const isOpen = this.#limitBytes === NO_LIMIT && !this.refused;
    if (isOpen && this.#stores.pending.addExtension(token, segment)) this.admitted++;
    else if (!this.admit(operator[COPY_PATH]())) return false;
    this.#countAsked();
    return true;
  }

  hasRoomFor(count: number, length: number): boolean {
    return this.#limitBytes === NO_LIMIT && this.#stores.hasRoomFor(count, length);
  }

  admitExtensions(prefix: readonly number[], segments: Uint32Array): number {
    if (this.refused) return 0;
    const limitBytes = this.#owesPath
      ? Math.max(this.#limitBytes, this.#bytesWith([...prefix, segments[0]]))
      : this.#limitBytes;
    const count = this.#stores.admitExtensions(prefix, segments, limitBytes);
    this.admitted += count;
    this.refused = count < segments.length;
    return count;
  }

  get #owesPath(): boolean {
    return this.#owesOne && this.admitted === 0;
  }

  #allows(path: readonly number[]): boolean {
    return (
      this.#limitBytes === NO_LIMIT || this.#owesPath || this.#bytesWith(path) <= this.#limitBytes
    );
  }

  #bytesWith(path: readonly number[]): number {
    return this.#stores.pending.usedBytes + this.#stores.bytesFor(path);
  }
}

export class Sources {
  readonly #stores: Stores;
  readonly #intake: Round;
  /** In the order of their turns. */
  #sources = new Set<ActivationSource>();
  #hadHeadStart = false;
  #shutOut = false;
  #parked = false;

  constructor(stores: Stores, countAsked: () => void) {
    this.#stores = stores;
    this.#intake = new Round(stores, countAsked);
  }

  add(source: ActivationSource): void {
    if (this.#sources.has(source)) return;
    this.#sources.add(source);
    if (this.#parked) source.setParked?.(true);
  }

  remove(source: ActivationSource): void {
    this.#sources.delete(source);
  }

  hasArrivals(): boolean {
    for (const source of this.#sources) if (source.hasArrivals()) return true;
    return false;
  }

  setParked(parked: boolean): void {
    this.#parked = parked;
    for (const source of this.#sources) source.setParked?.(parked);
  }

  /** Adds what has arrived to the step's direct calls. */
  beforeSwap(): void {
    this.#shutOut = this.#drain(NO_LIMIT, false);
  }

  afterSwap(): void {
    this.#hadHeadStart = this.#intake.refused && !this.#hadHeadStart;
    if (this.#hadHeadStart) this.#drain(this.#stores.active.usedBytes >> 1, this.#shutOut);
  }

  dispose(): void {
    for (const source of this.#sources) source.dispose();
    this.#sources.clear();
  }

  /** Gives each source its turn until one is refused. Returns true if that one got nothing in. */
  #drain(limitBytes: number, owesOne: boolean): boolean {
    const intake = this.#intake;
    intake.open(limitBytes, owesOne);
    for (const source of this.#sources) {
      const before = intake.admitted;
      source.drain(intake);
      if (!intake.refused) continue;
      const shutOut = intake.admitted === before;
      const sources = [...this.#sources];
      const served = sources.splice(0, sources.indexOf(source) + (shutOut ? 0 : 1));
      this.#sources = new Set([...sources, ...served]);
      return shutOut;
    }
    return false;
  }
}
