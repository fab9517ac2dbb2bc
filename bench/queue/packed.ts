// The `packed` peer is the kernel's idea with no Wasm: a short path is one number in a typed array.
//
// A key is six digits in base 256, which a double holds exactly. A segment takes one, two or five
// of them, and its first digit says how many. Unused digits are 0, so a prefix sorts first.

import { StepHandle, type Action, type Handle, type Queue, type Segments } from "./queue.ts";

const KEY_DIGITS = 6;
/** What a 1 is worth in the last digit of a code that ends after this many digits. */
const WORTH = Float64Array.from(
  { length: KEY_DIGITS + 1 },
  (_, used) => 256 ** (KEY_DIGITS - used),
);

/** The first digits at which codes of two and of five digits start. */
const MEDIUM_DIGIT = 0x81;
const WIDE_DIGIT = 0xff;
/** The segments that one and two digits can hold, and what each kind of code adds to its segment. */
const NARROW_LIMIT = MEDIUM_DIGIT - 1;
const MEDIUM_LIMIT = (WIDE_DIGIT - MEDIUM_DIGIT) * 256;
const MEDIUM_BASE = MEDIUM_DIGIT * 256;
const WIDE_BASE = WIDE_DIGIT * 2 ** 32;

/** Up to this many keys, insertion beats the built-in sort and the view that it needs. */
const INSERTION_LIMIT = 32;

const digitsOf = (segment: number): number =>
  segment < NARROW_LIMIT ? 1 : segment < MEDIUM_LIMIT ? 2 : 5;

export const isPackable = (path: Segments): boolean =>
  path.reduce((digits, segment) => digits + digitsOf(segment), 0) <= KEY_DIGITS;

export class PackedQueue implements Queue {
  steps = 0;
  pending = new Float64Array(1024);
  pendingCount = 0;
  active = new Float64Array(1024);
  activeCount = 0;
  /** The digits used by the latest `keyOf`. */
  usedDigits = 0;

  activate(path: Segments): void {
    if (this.pendingCount === this.pending.length) this.makeRoom();
    this.pending[this.pendingCount++] = this.keyOf(path);
  }

  activator(path: Segments): Handle {
    return new StepHandle(this, path);
  }

  advance(): void {
    this.compact();
    const spare = this.active;
    this.active = this.pending;
    this.activeCount = this.pendingCount;
    this.pending = spare;
    this.pendingCount = 0;
    this.steps++;
  }

  forExtensions(prefix: Segments, action: Action): void {
    const stem = this.keyOf(prefix);
    const { active, activeCount, usedDigits } = this;
    const end = stem + WORTH[usedDigits];
    let at = this.firstAtLeast(stem + 1, 0);
    while (at < activeCount && active[at] < end) {
      const rest = active[at] - stem;
      const first = (rest / WORTH[usedDigits + 1]) | 0;
      if (first < MEDIUM_DIGIT) {
        action(first - 1);
        at = this.firstAtLeast(stem + (first + 1) * WORTH[usedDigits + 1], at + 1);
        continue;
      }
      const isWide = first === WIDE_DIGIT;
      const worth = WORTH[usedDigits + (isWide ? 5 : 2)];
      const code = Math.floor(rest / worth);
      action((code - (isWide ? WIDE_BASE : MEDIUM_BASE)) >>> 0);
      at = this.firstAtLeast(stem + (code + 1) * worth, at + 1);
    }
  }

  keyOf(path: Segments): number {
    let key = 0;
    let used = 0;
    for (let depth = 0; depth < path.length; depth++) {
      const segment = path[depth];
      if (segment < NARROW_LIMIT) key += (segment + 1) * WORTH[(used += 1)];
      else if (segment < MEDIUM_LIMIT) key += (segment + MEDIUM_BASE) * WORTH[(used += 2)];
      else key += (segment + WIDE_BASE) * WORTH[(used += 5)];
    }
    this.usedDigits = used;
    return key;
  }

  /** Searches the active keys from `start`, which is usually the answer. */
  firstAtLeast(key: number, start: number): number {
    const { active } = this;
    let end = this.activeCount;
    if (start === end || active[start] >= key) return start;
    while (start < end) {
      const middle = (start + end) >> 1;
      if (active[middle] >= key) end = middle;
      else start = middle + 1;
    }
    return start;
  }

  makeRoom(): void {
    this.compact();
    if (2 * this.pendingCount <= this.pending.length) return;
    const larger = new Float64Array(2 * this.pending.length);
    larger.set(this.pending);
    this.pending = larger;
  }

  compact(): void {
    const { pending, pendingCount } = this;
    if (pendingCount < 2) return;
    if (pendingCount > INSERTION_LIMIT) pending.subarray(0, pendingCount).sort();
    else {
      for (let next = 1; next < pendingCount; next++) {
        const key = pending[next];
        let hole = next;
        while (hole > 0 && key < pending[hole - 1]) pending[hole] = pending[--hole];
        pending[hole] = key;
      }
    }
    let last = 0;
    for (let i = 1; i < pendingCount; i++) {
      if (pending[i] !== pending[last]) pending[++last] = pending[i];
    }
    this.pendingCount = last + 1;
  }
}
