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
  if (Array.isArray(segments)) return activatePlain(core, prefix, segments);
  if (isIntegerArray(segments) && core.stores.pending.addExtensions(prefix, segments)) return;
  // The length is read after the prefix, whose getters could shrink the array.
  const copy = copyPrefix(prefix);
  core.activateExtensions(CALL, copy, segments as IntegerArray, batchLength(CALL, segments));
}

function copyPrefix(prefix: Path): number[] {
  const copy = copyPath(CALL, prefix);
  checkExtensible(CALL, copy);
  return copy;
}

/** An array that is longer than the buffer is checked whole, and then goes a bufferful at a time. */
function activatePlain(core: Core, prefix: Path, segments: readonly number[]): void {
  const length = batchLength(CALL, segments);
  if (length > CHUNK_SEGMENTS) {
    prefix = copyPrefix(prefix);
    checkSegments(CALL, segments, length);
  }
  const buffer = spareBuffer ?? allocateBuffer();
  spareBuffer = undefined;
  try {
    let from = 0;
    do {
      const count = Math.min(length - from, CHUNK_SEGMENTS);
      readSegments(CALL, segments, from, count, buffer);
      if (core.stores.pending.addExtensions(prefix, buffer, count)) continue;
      core.activateExtensions(CALL, copyPrefix(prefix), buffer, count);
    } while ((from += CHUNK_SEGMENTS) < length);
  } finally {
    spareBuffer = buffer;
  }
}

function allocateBuffer(): Uint32Array {
  const buffer = tryAllocate(() => new Uint32Array(CHUNK_SEGMENTS));
  if (buffer === undefined) throw outOfMemory(CALL);
  return buffer;
}
