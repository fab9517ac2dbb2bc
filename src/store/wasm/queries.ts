// Reads a compacted block. A callback may query again, grow the memory or trim the block, so these
// loops carry only positions from one callback to the next, never a view or the block's top.

import { interrupted, type Step } from "../store.js";
import {
  KEY_BYTES,
  RECORD_HEADER_BYTES,
  pathBelow,
  segmentBelow,
  segmentBytes,
  staged,
  writeRecord,
} from "./code.js";
import { kernel, memory } from "./kernel.js";

export interface Block {
  readonly start: number;
  readonly capacityBytes: number;
  readonly keyCount: number;
  readonly recordCount: number;
  /** The position at which the last search for a key ended. */
  hint: number;
}

/** Stepping over this many keys costs about as much as asking the kernel to search. */
const SCAN_KEYS = 8;

function indexOf(block: Block): number {
  return block.start + block.keyCount * KEY_BYTES;
}

function topOf(block: Block): number {
  return block.start + block.capacityBytes;
}

/** The address just above the code of the record at `position`. */
function recordCode(block: Block, position: number): number {
  return (
    topOf(block) -
    memory.getInt32(indexOf(block) + position * KEY_BYTES, true) -
    RECORD_HEADER_BYTES
  );
}

export function keyPath(block: Block, position: number): number[] | undefined {
  const key = block.start + position * KEY_BYTES;
  return position < block.keyCount ? pathBelow(key + KEY_BYTES, key) : undefined;
}

export function recordPath(block: Block, position: number): number[] | undefined {
  return position < block.recordCount ? pathBelow(recordCode(block, position), 0) : undefined;
}

/** Visits the segments that follow the staged path among the keys. */
export function forKeyExtensions(
  block: Block,
  action: (segment: number) => void,
  step: Step,
): void {
  const { bytes, high, low } = staged;
  if (bytes >= KEY_BYTES) return;
  const { start, keyCount } = block;
  const highMask = bytes < 4 ? ~(-1 >>> (8 * bytes)) : -1;
  const lowMask = bytes < 4 ? 0 : ~(-1 >>> (8 * bytes));
  const began = step.number;

  const scanning = keyCount <= SCAN_KEYS;
  let position = scanning
    ? 0
    : (block.hint = kernel.seekKey(start, keyCount, block.hint, high, low));
  for (let last = -1, repeats = 0; position < keyCount; position++) {
    const key = start + position * KEY_BYTES;
    if (
      (memory.getInt32(key + 4, true) & highMask) !== high ||
      (memory.getInt32(key, true) & lowMask) !== low
    ) {
      if (scanning && last < 0) continue;
      return;
    }
    const segment = segmentBelow(key + KEY_BYTES - bytes);
    if (segment !== last) {
      repeats = 0;
      action((last = segment));
      if (step.number !== began) throw interrupted("forExtensions");
    } else if (++repeats === SCAN_KEYS) {
      position = kernel.skipKeys(start, keyCount, position, bytes + segmentBytes(segment)) - 1;
    }
  }
}

/** Visits the segments that follow the staged path among keys and records, merging the two. */
export function forMixedExtensions(
  block: Block,
  action: (segment: number) => void,
  step: Step,
): void {
  const { bytes } = staged;
  const { recordCount } = block;
  const began = step.number;
  const skip = (from: number, shared: number): number =>
    kernel.skipRecords(indexOf(block), topOf(block), recordCount, from, shared);

  writeRecord(kernel.probeTop());
  let position = kernel.findRecord(indexOf(block), topOf(block), recordCount, bytes);
  const end = position < recordCount ? skip(position, bytes) : position;

  /** Passes the records' segments up to `limit`, visiting all but `limit` itself. */
  const catchUp = (limit: number): void => {
    for (
      let segment;
      position < end && (segment = segmentBelow(recordCode(block, position) - bytes)) <= limit;
    ) {
      position = segment < 0 ? position + 1 : skip(position, bytes + segmentBytes(segment));
      if (segment < 0 || segment === limit) continue;
      action(segment);
      if (step.number !== began) throw interrupted("forExtensions");
    }
  };
  const visitKey = (segment: number): void => {
    catchUp(segment);
    action(segment);
  };
  forKeyExtensions(block, visitKey, step);
  catchUp(Infinity);
}
