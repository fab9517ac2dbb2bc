// Tells the garbage collector how much linear memory the stores hold.
//
// A dropped queue's block is freed only after a collection. V8 counts the growth of linear memory
// towards the next collection, but not its reuse. So dropped queues would fill all that was freed,
// and then grow the memory further, without end. V8 does count an `ArrayBuffer`, so the thread
// holds about as many bytes of buffers as of blocks. These are the *ballast*. Nothing touches them,
// so they take address space and no memory.

/** The size of each buffer. A thread whose blocks take less than this holds no ballast. */
const UNIT_BYTES = 32 * 2 ** 20;

/** If there was no address space for a buffer, `undefined` stands in for it, and keeps the count right. */
const ballast: (ArrayBuffer | undefined)[] = [];

/** The blocks' bytes, less the ballast's. */
let uncountedBytes = 0;

/** The size of all the thread's blocks. */
export function blockBytes(): number {
  return ballast.length * UNIT_BYTES + uncountedBytes;
}

/** Call this with each change in a block's size. */
export function noteBlockBytes(change: number): void {
  uncountedBytes += change;
  // Without half a unit of slack, a small block that came and went could cost a buffer each time.
  for (; uncountedBytes < -UNIT_BYTES / 2; uncountedBytes += UNIT_BYTES) ballast.pop();
  for (; uncountedBytes >= UNIT_BYTES; uncountedBytes -= UNIT_BYTES) {
    let buffer: ArrayBuffer | undefined;
    try {
      // A resizable buffer always gets fresh pages. A plain one may get used pages, which the allocator
      // clears, and so makes resident: always in workerd, and under glibc after buffers were freed.
      buffer = new ArrayBuffer(UNIT_BYTES, { maxByteLength: UNIT_BYTES });
    } catch {
      // The block has moved already, so not even a stack overflow may get out from here.
    }
    ballast.push(buffer);
  }
}
