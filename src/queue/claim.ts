// The queue's side of a scheduler's claim. Every activation for the next step is stored in the queue,
// so its counts, limits and parking hold for operators too.
//
// Operators ask once a step, so their entries are distinct. Any entry beyond their number is foreign.

import type { PathVisitor } from "../common/path.js";
import type { Core, Tenant } from "./core.js";
import type { Claim, Listener, OperatorTimers, Token } from "./door.js";
import type { Stores } from "./stores.js";

export class QueueClaim implements Claim, Tenant {
  #asked = 0;
  #mayAdvance = false;
  #listener: Listener | undefined;
  #firstSegment = 0;
  readonly #stores: Stores;
  readonly #core: Core;
  readonly #queue: { advance(): void };

  constructor(queue: { advance(): void }, core: Core) {
    this.#stores = core.stores;
    this.#core = core;
    this.#queue = queue;
    core.setTenant(this);
  }

  get asked(): number {
    return this.#asked;
  }

  get firstSegment(): number {
    return this.#firstSegment;
  }

  get hasForeign(): boolean {
    return this.#core.delayMs(this.#asked) === 0;
  }

  get timers(): OperatorTimers {
    return this.#core.timers;
  }

  take(listener: Listener): Claim {
    if (this.#listener !== undefined) {
      throw new Error("Scheduler: this queue already has a scheduler; give each its own queue");
    }
    this.#listener = listener;
    return this;
  }

  release(nextSegment: number): void {
    this.#listener = undefined;
    this.#mayAdvance = false;
    this.#firstSegment = nextSegment;
  }

  encodeScope(path: readonly number[]): Token {
    return this.#stores.pending.encode(path);
  }

  encodeOperator(scope: Token, segment: number): Token {
    return this.#stores.pending.encodeExtension(scope, segment);
  }

  tryAsk(token: Token, segment: number): boolean {
    if (!this.#stores.pending.addExtension(token, segment)) return false;
    this.#asked++;
    return true;
  }

  ask(path: readonly number[]): void {
    this.#core.activate("activate", this.#stores.pending.encode(path));
    this.#asked++;
  }

  scanActive(visit: PathVisitor): void {
    this.#stores.active.scan(visit);
  }

  advance(): void {
    this.#mayAdvance = true;
    try {
      this.#queue.advance();
    } finally {
      this.#mayAdvance = false;
    }
  }

  takeTurn(): void {
    if (this.#mayAdvance) this.#mayAdvance = false;
    else if (this.#listener !== undefined)
      throw new Error("advance: this queue has a scheduler; call that scheduler's step() instead");
  }

  swapped(): void {
    // A disposed queue has lost what was asked, and so differs too.
    const hasForeign = this.#stores.active.count !== this.#asked;
    this.#asked = 0;
    this.#listener?.swapped(hasForeign);
  }

  countAsked(): void {
    this.#asked++;
  }

  dropped(): void {
    this.#listener?.dropped();
  }
}
