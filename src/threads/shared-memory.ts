// The shared-memory transport. A handle is one slot, and three levels of bits above it lead the
// owner to the slots that changed, so idle handles cost nothing.
//
//   bell   | page bits | parked |                           one an inbox; page p has bit p mod 32
//   page   | group bits | 32 groups of slot bits | 1,024 slots |
//   slot   | epoch | EXTENDED | COPIED | HAS_SENDER | CLOSED | RAISED |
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
// Extensions add levels below the slot: the handle's `ExtensionSet`, whose top word EXTENDED stands
// for. A sender raises an extension's bit, then each summary above it, and last EXTENDED, as it
// would RAISED. It returns true only if it set or saw EXTENDED in a slot that was not closed. So the
// owner clears that flag later, at the latest as it closes the slot, and then takes the set from the
// top down. At each level the sender set or saw its bit after the one below, so the owner clears
// that bit after both, and goes on down. What the owner takes and cannot deliver, it raises again,
// and it keeps the set until a whole pass has left nothing. A sender checks every level of the set
// on every call, so here too one that is terminated halfway strands no other.
//
// No wake-up falls between the idle check and the wait. The sender sets the bell, then reads
// `parked`; the owner sets `parked`, then reads the bell. So either the owner finds the bell set,
// or the sender finds `parked` set and notifies. `waitAsync` compares and starts to wait in one
// step, so a notification that finds no waiter is followed by a wait that finds the bell set.

import { isSharedWords, setBit, sharedWords, takeBits } from "./bits.js";
import { ExtensionSet, isExtensionCount } from "./extension-set.js";
import type { Receiver, Sender, SharedHandle, SyncHandle, Target } from "./transport.js";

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
const HAS_SENDER = 4;
const COPIED = 8;
const EXTENDED = 16;
const EPOCH = 32;

interface SlotHandle extends SyncHandle {
  readonly bell: Int32Array;
  readonly page: Int32Array;
  /** The slot's number in its inbox. */
  readonly slot: number;
  /** The slot's epoch, which changes when the owner frees it. */
  readonly epoch: number;
  readonly extensions: number;
  /** The words of the handle's `ExtensionSet`, if it has extensions. */
  readonly bits: Int32Array | undefined;
}

export function hasSharedMemory(): boolean {
  return typeof SharedArrayBuffer === "function" && typeof Atomics.waitAsync === "function";
}

/** Whether a slot in `state` still belongs to the handle of `epoch`, and is not closed. */
function isOpenIn(state: number, epoch: number): boolean {
  return (state & (-EPOCH | CLOSED)) === epoch;
}

export class SlotSender implements Sender {
  readonly extensions: ExtensionSet | undefined;
  readonly #handle: SlotHandle;
  readonly #index: number;
  /** Whether the latest signal got all the way to the bell. */
  #rung = false;

  /** A sender for `handle`, unless it is malformed. */
  static open(handle: SyncHandle): SlotSender | undefined {
    const { transport, bell, page, slot, epoch, extensions, bits } = handle as SlotHandle;
    const valid =
      isSharedWords(bell, BELL_WORDS) &&
      isSharedWords(page, PAGE_WORDS) &&
      Number.isInteger(slot) &&
      slot >= 0 &&
      Number.isInteger(epoch) &&
      (epoch & -EPOCH) === epoch &&
      isExtensionCount(extensions) &&
      (extensions === 0 || isSharedWords(bits, ExtensionSet.wordsFor(extensions)));
    return valid
      ? new SlotSender({ transport, bell, page, slot, epoch, extensions, bits })
      : undefined;
  }

  private constructor(handle: SlotHandle) {
    const { extensions, bits } = handle;
    this.extensions = extensions > 0 ? new ExtensionSet(extensions, bits) : undefined;
    this.#handle = handle;
    this.#index = FIRST_SLOT + (handle.slot % PAGE_SLOTS);
    this.#update((state) => state | (state & HAS_SENDER ? COPIED : HAS_SENDER));
  }

  get isOpen(): boolean {
    const { page, epoch } = this.#handle;
    return isOpenIn(Atomics.load(page, this.#index), epoch);
  }

  activate(): boolean {
    return this.#isRaised(RAISED) || this.#signal(RAISED);
  }

  announceExtensions(): boolean {
    return this.#isRaised(EXTENDED) || this.#signal(EXTENDED);
  }

  close(): void {
    this.#signal(CLOSED);
  }

  /** The short route for a repeat: whether this sender, alone on its handle, left `flag` set. */
  #isRaised(flag: number): boolean {
    const { page, epoch } = this.#handle;
    const raised = epoch | HAS_SENDER | flag;
    return this.#rung && Atomics.compareExchange(page, this.#index, raised, raised) === raised;
  }

  /** Changes the slot, unless the handle is closed. */
  #update(change: (state: number) => number): boolean {
    const { page, epoch } = this.#handle;
    for (let state = epoch | HAS_SENDER, found; ; state = found) {
      found = Atomics.compareExchange(page, this.#index, state, change(state));
      if (found === state) return true;
      if (!isOpenIn(found, epoch)) return false;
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
  readonly #notify: () => void;
  readonly #bell = sharedWords(BELL_WORDS);
  readonly #pages: Int32Array[] = [];
  /** By slot; `undefined` for those in `#free`. */
  readonly #targets: (Target | undefined)[] = [];
  readonly #free: number[] = [];
  #watching = false;

  constructor(notify: () => void) {
    this.#notify = notify;
  }

  get openHandles(): number {
    return this.#targets.length - this.#free.length;
  }

  createExtensions(size: number): ExtensionSet {
    return new ExtensionSet(size, sharedWords(ExtensionSet.wordsFor(size)));
  }

  share(target: Target): SharedHandle {
    // Frees the slots of closed handles, even in a queue that never advances.
    this.collect();
    const slot = this.#free.pop() ?? this.#targets.length;
    const page = (this.#pages[Math.floor(slot / PAGE_SLOTS)] ??= sharedWords(PAGE_WORDS));
    const epoch = Atomics.load(page, FIRST_SLOT + (slot % PAGE_SLOTS));
    const handle: SlotHandle = {
      transport: "shared-memory",
      bell: this.#bell,
      page,
      slot,
      epoch,
      extensions: target.extensions?.size ?? 0,
      bits: target.extensions?.words,
    };
    this.#targets[slot] = target;
    return { handle, transfer: [] };
  }

  revoke(handle: SyncHandle): boolean {
    const { bell, page, slot, epoch } = handle as SlotHandle;
    if (bell !== this.#bell) return false;
    const state = Atomics.load(page, FIRST_SLOT + (slot % PAGE_SLOTS));
    // In another epoch, the slot is free or belongs to a later handle.
    if ((state & -EPOCH) === epoch) this.#settle(slot, CLOSED);
    return true;
  }

  collect(): void {
    if (Atomics.load(this.#bell, PAGE_BITS) !== 0) this.#followBits();
  }

  setParked(parked: boolean): void {
    Atomics.store(this.#bell, PARKED, Number(parked));
    if (parked && !this.#watching) void this.#watch();
  }

  close(): void {
    this.#targets.forEach((target, slot) => target && this.#settle(slot, CLOSED));
    this.#targets.length = this.#pages.length = this.#free.length = 0;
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

  /** Lowers a slot's flags and reports them. Frees the slot if either side has closed it. */
  #settle(slot: number, ownFlags: number): void {
    const page = this.#pages[Math.floor(slot / PAGE_SLOTS)];
    const index = FIRST_SLOT + (slot % PAGE_SLOTS);
    // Before the flag is read, so that no sender can raise it afterwards.
    if (ownFlags !== 0) Atomics.or(page, index, ownFlags);
    const state = Atomics.and(page, index, ~(RAISED | EXTENDED));
    if (state & RAISED) this.#targets[slot]?.pathArrived();
    if (state & EXTENDED) this.#targets[slot]?.extensionsArrived();
    if ((state & CLOSED) === 0) return;
    Atomics.store(page, index, (state & -EPOCH) + EPOCH);
    this.#targets[slot]?.closed();
    this.#targets[slot] = undefined;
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
