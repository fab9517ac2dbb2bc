import { Resource, SUMMARY } from "../common/protocols.js";
import { checkActivatable, type Activatable } from "./activatable.js";

/**
 * A token that wakes an upstream operator when its last downstream holder lets go.
 *
 * It activates exactly once, when it and all its clones are disposed. Garbage collection never
 * activates.
 */
export class ActivateOnDrop<T = unknown> extends Resource {
  readonly value: T;
  readonly #activator: Activatable;
  /** Shared by a token and its clones. */
  #holders = { count: 1 };
  #held = true;

  constructor(value: T, activator: Activatable) {
    super();
    checkActivatable("ActivateOnDrop", activator);
    this.value = value;
    this.#activator = activator;
  }

  /** Whether every holder has let go, which tells the source why it woke. */
  get dropped(): boolean {
    return this.#holders.count === 0;
  }

  /**
   * Adds a holder.
   *
   * @throws Error if this token is disposed.
   */
  clone(): ActivateOnDrop<T> {
    if (!this.#held) throw new Error("clone: this token is disposed; clone one that is still held");
    const clone = new ActivateOnDrop(this.value, this.#activator);
    clone.#holders = this.#holders;
    this.#holders.count++;
    return clone;
  }

  /**
   * Lets go. A second call does nothing.
   *
   * @throws what the activator throws. The token is then still held, so that you can try again.
   */
  dispose(): void {
    if (!this.#held) return;
    this.#held = false;
    if (--this.#holders.count > 0) return;
    try {
      this.#activator.activate();
    } catch (error) {
      this.#held = true;
      this.#holders.count++;
      throw error;
    }
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return "ActivateOnDrop";
  }

  /** @internal */
  protected [SUMMARY](): object {
    const { value, dropped } = this;
    return { value, held: this.#held, holders: this.#holders.count, dropped };
  }
}
