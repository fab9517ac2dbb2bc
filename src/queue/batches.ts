// The way of a batch from the caller's array to the pending store. A store takes only typed arrays,
// since reading those cannot run the user's code. So a plain array is checked into a buffer first.

import { CHUNK_SEGMENTS } from "../../assembly/shared.js";
import { outOfMemory, tryAllocate } from "../common/allocation.js";
import { checkExtensible, copyPath, type Path } from "../common/path.js";
import { batchLength, checkSegments, readSegments, type Segments } from "../common/segments.js";
import { isIntegerArray, type IntegerArray } from "../common/typed-arrays.js";
import type { Core } from "./core.js";

const CALL = "activateExtensions";

/** The thread's buffer. A call takes it out while it is in use, since a getter may send a batch too. */
let spareBuffer: Uint32Array | undefined;

export function activateBatch(core: Core, prefix: Path, segments: Segments): void {
  if (Array.isArray(segments)) {
    const length = batchLength(CALL, segments);
    if (length > CHUNK_SEGMENTS) activateLongPlain(core, copyPrefix(prefix), segments, length);
    else activatePlain(core, prefix, segments, 0, length);
  } else if (!isIntegerArray(segments) || !core.stores.pending.addExtensions(prefix, segments)) {
    // The length is read after the prefix, whose getters could shrink the array.
    const copy = copyPrefix(prefix);
    core.activateExtensions(CALL, copy, segments as IntegerArray, batchLength(CALL, segments));
  }
}

function copyPrefix(prefix: Path): number[] {
  const copy = copyPath(CALL, prefix);
  checkExtensible(CALL, copy);
  return copy;
}

/** Takes `count` segments from `from`, which fit the buffer. After an error, the next call makes another. */
function activatePlain(
  core: Core,
  prefix: Path,
  segments: Segments,
  from: number,
  count: number,
): void {
  const buffer = spareBuffer ?? allocateBuffer();
  spareBuffer = undefined;
  readSegments(CALL, segments, from, count, buffer);
  if (!core.stores.pending.addExtensions(prefix, buffer, count)) {
    core.activateExtensions(CALL, copyPrefix(prefix), buffer, count);
  }
  spareBuffer = buffer;
}

/** An array that is longer than the buffer is checked whole, and then goes a bufferful at a time. */
function activateLongPlain(core: Core, prefix: Path, segments: Segments, length: number): void {
  checkSegments(CALL, segments, length);
  for (let from = 0; from < length; from += CHUNK_SEGMENTS) {
    activatePlain(core, prefix, segments, from, Math.min(length - from, CHUNK_SEGMENTS));
  }
}

function allocateBuffer(): Uint32Array {
  const buffer = tryAllocate(() => new Uint32Array(CHUNK_SEGMENTS));
  if (buffer === undefined) throw outOfMemory(CALL);
  return buffer;
}
