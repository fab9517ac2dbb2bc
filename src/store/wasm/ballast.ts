// Tells the garbage collector how much linear memory the stores hold.
//
// A dropped queue's block is freed only after a collection. V8 counts the growth of linear memory
// towards the next one, but not its reuse, so dropped queues would fill all that was freed and then
// grow it further, without end. It does count an `ArrayBuffer`. So the thread holds about as many
// bytes of those as of blocks. Nothing touches them, so they take address space and no memory.

/**
 * A thread whose blocks take less than this holds no ballast. It is also the size from which glibc
 * always maps fresh pages. A smaller buffer may come from its heap, where clearing it touches it.
 */
const UNIT_BYTES = 32 * 2 ** 20;

const ballast: ArrayBuffer[] = [];

/** The blocks' bytes, less the ballast's. */
let uncountedBytes = 0;

/** Takes the change in a block's size. */
export function noteBlockBytes(change: number): void {
  uncountedBytes += change;
  // Half a unit of slack, or a small block that came and went could cost a buffer each time.
  for (; uncountedBytes < -UNIT_BYTES / 2; uncountedBytes += UNIT_BYTES) ballast.pop();
  for (; uncountedBytes >= UNIT_BYTES; uncountedBytes -= UNIT_BYTES) ballast.push(newUnit());
}

function newUnit(): ArrayBuffer {
  try {
    return new ArrayBuffer(UNIT_BYTES);
  } catch {
    // Address space is short. The block is had all the same, and an empty buffer keeps the count.
    return new ArrayBuffer(0);
  }
}
