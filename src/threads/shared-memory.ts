// The shared-memory transport. A handle is one slot, and three levels of bits above it lead the
// owner to the slots that changed, so idle handles cost nothing.
//
//   bell   | page bits | parked |                           one an inbox; page p has bit p mod 32
//   page   | group bits | 32 groups of slot bits | 1,024 slots |
//   slot   | epoch | COPIED | CLAIMED | CLOSED | RAISED |
//
// Every access is atomic, and so sequentially consistent. A sender sets bits from the slot up; the
// owner clears them from the bell down.
//
// Invariant: once `activate` has returned true, either the owner has since cleared RAISED, and so
// holds the path for delivery, or every bit from the slot up to the level that the owner is now
// reading is set. A handle's only sender that finds RAISED set knows that it has set the rest.
// Once a handle is COPIED to a second sender, every call checks all levels, so that one terminated
// halfway strands no other. Either way the call writes the slot, which orders the sender's earlier
// writes before the owner's clearing of it, and so before the operator's run.
//
// No wake-up falls between the idle check and the wait. The sender sets the bell, then reads
// `parked`; the owner sets `parked`, then reads the bell. So either the owner finds the bell set,
// or the sender finds `parked` set and notifies. `waitAsync` compares and starts to wait in one
// step, so a notification that finds no waiter is followed by a wait that finds the bell set.

import type { Receiver, Sender, SharedHandle, SyncHandle } from "./transport.js";

const PAGE_BITS = 0;
const PARKED = 1;
const BELL_WORDS = 2;

const GROUP_BITS = 0;
const FIRST_GROUP = 1;
const FIRST_SLOT = FIRST_GROUP + 32;
const PAGE_SLOTS = 32 * 32;
const PAGE_WORDS = FIRST_SLOT + PAGE_SLOTS;

const RAISED = 1;
const CLOSED = 2;
const CLAIMED = 4;
const COPIED = 8;
const EPOCH = 16;

interface SlotHandle extends SyncHandle {
  readonly bell: Int32Array;
  readonly page: Int32Array;
  /** The slot's number in its inbox. */
  readonly slot: number;
  /** The slot's epoch, which changes when the owner frees it. */
  readonly epoch: number;
}

export function hasSharedMemory(): boolean {
  return typeof SharedArrayBuffer === "function" && typeof Atomics.waitAsync === "function";
}

function sharedWords(length: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(length * 4));
}

function isSharedWords(value: unknown, length: number): boolean {
  if (!ArrayBuffer.isView(value)) return false;
  const words = value as Int32Array;
  return (
    words[Symbol.toStringTag] === "Int32Array" &&
    words.buffer[Symbol.toStringTag] === "SharedArrayBuffer" &&
    words.length === length
  );
}

/** Reads first: senders that all wrote would fight over the cache line. */
function setBit(words: Int32Array, index: number, position: number): void {
  const bit = 1 << (position % 32);
  if ((Atomics.load(words, index) & bit) === 0) Atomics.or(words, index, bit);
}

/** Clears a word, and visits the positions of the bits that were set. */
function takeBits(words: Int32Array, index: number, visit: (position: number) => void): void {
  for (let bits = Atomics.exchange(words, index, 0); bits !== 0; bits &= bits - 1) {
    visit(31 - Math.clz32(bits & -bits));
  }
}

export class SlotSender implements Sender {
  readonly #handle: SlotHandle;
  readonly #index: number;
  /** Whether the latest signal got all the way to the bell. */
  #rung = false;

  /** A sender for `handle`, unless it is malformed. */
  static open(handle: SyncHandle): SlotSender | undefined {
    const { transport, bell, page, slot, epoch } = handle as SlotHandle;
    const valid =
      isSharedWords(bell, BELL_WORDS) &&
      isSharedWords(page, PAGE_WORDS) &&
      Number.isInteger(slot) &&
      slot >= 0 &&
      Number.isInteger(epoch) &&
      (epoch & -EPOCH) === epoch;
    return valid ? new SlotSender({ transport, bell, page, slot, epoch }) : undefined;
  }

  private constructor(handle: SlotHandle) {
    this.#handle = handle;
    this.#index = FIRST_SLOT + (handle.slot % PAGE_SLOTS);
    this.#update((state) => state | (state & CLAIMED ? COPIED : CLAIMED));
  }

  activate(): boolean {
    const { page, epoch } = this.#handle;
    const raised = epoch | CLAIMED | RAISED;
    if (this.#rung && Atomics.compareExchange(page, this.#index, raised, raised) === raised)
      return true;
    return this.#signal(RAISED);
  }

  close(): void {
    this.#signal(CLOSED);
  }

  /** Changes the slot, unless the handle is closed. */
  #update(change: (state: number) => number): boolean {
    const { page, epoch } = this.#handle;
    for (let state = epoch | CLAIMED, found; ; state = found) {
      found = Atomics.compareExchange(page, this.#index, state, change(state));
      if (found === state) return true;
      if ((found & (-EPOCH | CLOSED)) !== epoch) return false;
    }
  }

  #signal(flag: number): boolean {
    const { bell, page, slot } = this.#handle;
    const place = slot % PAGE_SLOTS;
    this.#rung = false;
    if (!this.#update((state) => state | flag)) return false;
    setBit(page, FIRST_GROUP + (place >> 5), place);
    setBit(page, GROUP_BITS, place >> 5);
    setBit(bell, PAGE_BITS, (slot - place) / PAGE_SLOTS);
    if (Atomics.load(bell, PARKED) !== 0) Atomics.notify(bell, PAGE_BITS);
    return (this.#rung = true);
  }
}

export class SlotReceiver implements Receiver {
  readonly listening = false;
  readonly #notify: () => void;
  readonly #bell = sharedWords(BELL_WORDS);
  readonly #pages: Int32Array[] = [];
  /** By slot; `undefined` for those in `#free`. */
  readonly #arrivals: ((() => void) | undefined)[] = [];
  readonly #free: number[] = [];
  #watching = false;

  constructor(notify: () => void) {
    this.#notify = notify;
  }

  share(arrive: () => void): SharedHandle {
    // Frees the slots of closed handles, even in a queue that never advances.
    this.collect();
    const slot = this.#free.pop() ?? this.#arrivals.length;
    const page = (this.#pages[Math.floor(slot / PAGE_SLOTS)] ??= sharedWords(PAGE_WORDS));
    const epoch = Atomics.load(page, FIRST_SLOT + (slot % PAGE_SLOTS));
    const handle: SlotHandle = {
      transport: "shared-memory",
      bell: this.#bell,
      page,
      slot,
      epoch,
    };
    this.#arrivals[slot] = arrive;
    return { handle, transfer: [] };
  }

  collect(): void {
    if (Atomics.load(this.#bell, PAGE_BITS) !== 0) this.#followBits();
  }

  setParked(parked: boolean): void {
    Atomics.store(this.#bell, PARKED, Number(parked));
    if (parked && !this.#watching) void this.#watch();
  }

  close(): void {
    this.#arrivals.forEach((_, slot) => this.#settle(slot, CLOSED));
    this.#arrivals.length = this.#pages.length = this.#free.length = 0;
    // Ends the wait, if there is one.
    Atomics.notify(this.#bell, PAGE_BITS);
  }

  #followBits(): void {
    takeBits(this.#bell, PAGE_BITS, (firstPage) => {
      for (let index = firstPage; index < this.#pages.length; index += 32) {
        const page = this.#pages[index];
        takeBits(page, GROUP_BITS, (group) => {
          takeBits(page, FIRST_GROUP + group, (bit) =>
            this.#settle(index * PAGE_SLOTS + group * 32 + bit, 0),
          );
        });
      }
    });
  }

  /** Lowers a slot's flag and reports it. Frees the slot if either side has closed it. */
  #settle(slot: number, ownFlags: number): void {
    const page = this.#pages[Math.floor(slot / PAGE_SLOTS)];
    const index = FIRST_SLOT + (slot % PAGE_SLOTS);
    // Before the flag is read, so that no sender can raise it afterwards.
    if (ownFlags !== 0) Atomics.or(page, index, ownFlags);
    const state = Atomics.and(page, index, ~RAISED);
    if (state & RAISED) this.#arrivals[slot]?.();
    if ((state & CLOSED) === 0) return;
    Atomics.store(page, index, (state & -EPOCH) + EPOCH);
    this.#arrivals[slot] = undefined;
    this.#free.push(slot);
  }

  /** A wait cannot be cancelled, so one outlives its park and serves the next. */
  async #watch(): Promise<void> {
    this.#watching = true;
    while (Atomics.load(this.#bell, PARKED) !== 0) {
      await Atomics.waitAsync(this.#bell, PAGE_BITS, 0).value;
      this.collect();
      this.#notify();
    }
    this.#watching = false;
  }
}
