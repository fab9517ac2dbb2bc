// Sorts and deduplicates *dense* keys in one pass. Keys are dense if they differ in so few bits that
// a bitmap with a place for every value of those bits is not much longer than the list of keys. The
// differing bits of a key, pushed together, give its place. Every key marks its place, and the bitmap
// is then read back in order.
//
//   key         0000 0011  0000 0001  0010 0110
//   differing   0000 0111  0000 0000  0011 1111    two runs of bits
//   place             011               10 0110
//
// Segments of mixed widths shift the bits after them, so such keys seldom prove dense until the
// radix sort has split them by width.
//
// The bitmap lies in the scratch.

import { Bitmap } from "./bitmap";
import { KEY_BYTES, SCRATCH, SCRATCH_BYTES, keyAddress } from "./layout";

// The speeds below are against a radix sort, on random paths of four segments, in Node 20.

/** Fewer keys do not repay the set-up. The bitmap is 1.2 times as fast at 64 keys, and level at 32. */
const MIN_DENSE_KEYS: u32 = 64;

/** For 128 to 131,072 keys, the bitmap is 1.2 to 1.5 times as fast at 16 places a key, and level at 32. */
const MAX_PLACES_PER_KEY: u64 = 16;

/** The bitmap must fit the scratch, which holds 2^23 places. */
const MAX_PLACES: u64 = 8 * <u64>SCRATCH_BYTES;

/** Each segment that varies makes one run. Most paths have one to three, and few have more than six. */
const MAX_RUNS: u32 = 6;

/** The runs, highest first. If the keys have fewer, the rest have an empty mask. */
const RUNS: usize = memory.data(MAX_RUNS * 16, 16);

/** For each of the 64 places in a word of the bitmap, how its key differs from the first place's. */
const BIT_OFFSETS: usize = memory.data(64 * 8, 16);

/** Neighbouring bits on which the keys differ. */
@unmanaged
class Run {
  mask: u64;
  /** Moves the run up against those above it. V8 multiplies faster than it shifts by a variable. */
  factor: u64;

  @inline static at(position: u32): Run {
    return changetype<Run>(RUNS + <usize>position * offsetof<Run>());
  }

  @inline static gather(key: u64, position: u32): u64 {
    return (key & Run.at(position).mask) * Run.at(position).factor;
  }
}

function countRuns(bits: u64): u32 {
  return <u32>popcnt(bits & ~(bits << 1));
}

/** Whether `count` keys that differ in these bits are for `sortDense`. */
export function isDense(differing: u64, count: u32): bool {
  const places = min(MAX_PLACES, MAX_PLACES_PER_KEY * count);
  const hasRoom = popcnt(differing) < 64 - clz(places);
  return hasRoom && count >= MIN_DENSE_KEYS && countRuns(differing) <= MAX_RUNS;
}

/** Fills RUNS, which gather `bits` at the top of a word. Returns how many bits are left below. */
function findRuns(bits: u64): u64 {
  let spare: u64 = 64;
  for (let position: u32 = 0; position < MAX_RUNS; position++) {
    const run = Run.at(position);
    const above = clz(bits);
    const length = clz(~(bits << above));
    run.mask = bits & ~((u64.MAX_VALUE >> above) >> length);
    run.factor = (<u64>1) << (above + spare - 64);
    spare -= popcnt(run.mask);
    bits ^= run.mask;
  }
  return spare;
}

/**
 * Marks two keys at a time, one from each end, so the middle key may be marked twice. The pair share
 * the loads of the runs. And sorted keys mark one word many times in a row, each waiting for the mark
 * before it, so the processor gains from having two such chains to work on.
 */
function markPlaces(start: usize, end: usize, differing: u64): void {
  const runs = countRuns(differing);
  const shift = findRuns(differing);
  for (; start < end; start += KEY_BYTES) {
    const front = load<u64>(start);
    const back = load<u64>((end -= KEY_BYTES));
    let frontBits = Run.gather(front, 0);
    let backBits = Run.gather(back, 0);
    if (runs > 1) {
      frontBits |= Run.gather(front, 1) | Run.gather(front, 2);
      backBits |= Run.gather(back, 1) | Run.gather(back, 2);
    }
    if (runs > 3) {
      frontBits |= Run.gather(front, 3) | Run.gather(front, 4) | Run.gather(front, 5);
      backBits |= Run.gather(back, 3) | Run.gather(back, 4) | Run.gather(back, 5);
    }
    Bitmap.mark(SCRATCH, <u32>(frontBits >> shift));
    Bitmap.mark(SCRATCH, <u32>(backBits >> shift));
  }
}

/** The next number after `value` that has no bits but those of `mask`, or 0 after the last. */
function nextWithin(value: u64, mask: u64): u64 {
  return (value - mask) & mask;
}

/** Writes the key of each marked place from `target`, ascending. Returns where they end. */
function readPlaces(target: usize, shared: u64, differing: u64): usize {
  let offset: u64 = 0;
  for (let bit: u32 = 0; bit < 64; bit++) {
    if (bit) offset = nextWithin(offset, differing);
    store<u64>(keyAddress(BIT_OFFSETS, bit), offset);
  }
  // The last offset has all the bits that vary within a word. The others tell the words apart.
  const wordBits = differing ^ offset;
  let word = SCRATCH;
  let wordOffset: u64 = 0;
  do {
    const first = shared | wordOffset;
    for (let marks = load<u64>(word); marks; marks &= marks - 1) {
      store<u64>(target, first | load<u64>(<usize>ctz(marks) * KEY_BYTES, BIT_OFFSETS));
      target += KEY_BYTES;
    }
    word += sizeof<u64>();
  } while ((wordOffset = nextWithin(wordOffset, wordBits)));
  return target;
}

/** Sorts dense keys and drops their repeats. Returns where the rest end. */
export function sortDense(start: usize, end: usize, differing: u64): usize {
  const places: u32 = 1 << (<u32>popcnt(differing));
  memory.fill(SCRATCH, 0, max(places, 64) / 8);
  markPlaces(start, end, differing);
  return readPlaces(start, load<u64>(start) & ~differing, differing);
}
