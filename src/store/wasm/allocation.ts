// A store's claim on its block. It outlives a store that has been collected, and then frees the block.

import { resizeBlock } from "./kernel.js";

let registry: FinalizationRegistry<Allocation> | undefined;

export class Allocation {
  /** A block of no bytes has address 0. */
  startByte = 0;
  #bytes = 0;

  /** As the kernel's `resizeBlock`, for `store`. Returns false if memory has run out. */
  resize(store: object, bytes: number, lowBytes: number, highBytes: number): boolean {
    const startByte = resizeBlock(this.startByte, this.#bytes, bytes, lowBytes, highBytes);
    if (startByte === 0 && bytes > 0) return false;
    if (startByte === 0) registry?.unregister(this);
    else if (this.startByte === 0) this.#freeOnCollection(store);
    this.startByte = startByte;
    this.#bytes = bytes;
    return true;
  }

  #freeOnCollection(store: object): void {
    // workerd has no registry under older compatibility dates.
    if (typeof FinalizationRegistry !== "function") return;
    registry ??= new FinalizationRegistry(Allocation.#free);
    registry.register(store, this, this);
  }

  static #free(allocation: Allocation): void {
    resizeBlock(allocation.startByte, allocation.#bytes, 0, 0, 0);
  }
}
