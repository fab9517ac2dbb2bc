// Hashing and comparing whole records. Each has at least three words of code.

import { windowBelow } from "./code";
import { KEY_BYTES, codeAddress, recordBytes } from "./layout";

/** Fibonacci hashing (Knuth): 2^64 divided by the golden ratio. */
export const GOLDEN: u64 = 0x9e3779b97f4a7c15;

/** Odd. Without knowing it, nobody can choose paths that collide. It changes only how long a search takes. */
let seed: u64 = GOLDEN;

export function seedHash(high: u32, low: u32): void {
  seed = ((((<u64>high) << 32) | low) ^ GOLDEN) | 1;
}

// `floor` is where a record ends. Its last window is read from there, and may overlap the one before.
export class Hash {
  /** One term of NH (Black, Halevi, Krawczyk, Krovetz and Rogaway). */
  @inline static term(window: u64, secret: u64): u64 {
    return <u64>(<u32>(window + secret)) * ((window + secret) >> 32);
  }

  /** It is never 0. */
  @inline static of(record: usize, floor: usize): u32 {
    const factor = seed;
    let secret = factor;
    let sum = Hash.term(load<u64>(floor), secret);
    let next = codeAddress(record);
    do sum += Hash.term(windowBelow(next), (secret *= factor));
    while ((next -= KEY_BYTES) > floor + KEY_BYTES);
    return max(<u32>(((sum ^ (sum >> 32)) * GOLDEN) >> 32), 1);
  }

  @inline static areEqual(record: usize, floor: usize, other: usize): bool {
    if (recordBytes(other) != record - floor) return false;
    let differing = load<u64>(floor) ^ load<u64>(floor + other - record);
    let next = codeAddress(record);
    do differing |= windowBelow(next) ^ windowBelow(next + other - record);
    while ((next -= KEY_BYTES) > floor + KEY_BYTES);
    return !differing;
  }
}
