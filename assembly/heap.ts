// The heap that all stores share: boundary tags (Knuth) and one free list for each power of two.
// AssemblyScript's own allocator traps when memory runs out; this one returns 0.
//
//   chunk in use   | size + USED | previous size | payload ...           |
//   free chunk     | size        | previous size | next | previous | ... |
//
// Between exported calls:
//   1. Chunks tile [BASE, frontier), and a header at `frontier` holds the last one's size.
//   2. No free chunk touches another, or the frontier.
//   3. A free chunk of size s is on list floor(log2 s).

const HEADER_BYTES: usize = 8;
const MIN_CHUNK_BYTES: usize = 16;
const USED: usize = 1;
const PAGE_BITS: usize = 16;

/** Chunks tried on the list that may hold too-small ones, which keeps allocation O(1). */
const FIT_ATTEMPTS = 16;

const BASE: usize = (__heap_base + 7) & ~7;
const LISTS: usize = memory.data(32 * 4, 4);
let frontier: usize = BASE;

@unmanaged
class Chunk {
  tag: usize;
  previousSize: usize;
  next: usize;
  previous: usize;
}

function at(chunk: usize): Chunk {
  return changetype<Chunk>(chunk);
}

function sizeOf(chunk: usize): usize {
  return at(chunk).tag & ~USED;
}

function isFree(chunk: usize): bool {
  return chunk != frontier && !(at(chunk).tag & USED);
}

function mark(chunk: usize, size: usize, state: usize): void {
  at(chunk).tag = size | state;
  at(chunk + size).previousSize = size;
}

function listFor(size: usize): usize {
  return LISTS + (31 - clz(size)) * sizeof<usize>();
}

function link(chunk: usize, size: usize): void {
  const list = listFor(size);
  const next = load<usize>(list);
  mark(chunk, size, 0);
  at(chunk).next = next;
  at(chunk).previous = 0;
  if (next) at(next).previous = chunk;
  store<usize>(list, chunk);
}

function unlink(chunk: usize): void {
  const next = at(chunk).next;
  const previous = at(chunk).previous;
  if (next) at(next).previous = previous;
  if (previous) at(previous).next = next;
  else store<usize>(listFor(sizeOf(chunk)), next);
}

/** Returns `size` bytes at `chunk` to the heap, joined with free neighbours. */
function reclaim(chunk: usize, size: usize): void {
  if (isFree(chunk + size)) {
    unlink(chunk + size);
    size += sizeOf(chunk + size);
  }
  const previous = chunk - at(chunk).previousSize;
  if (chunk != BASE && isFree(previous)) {
    unlink(previous);
    size += chunk - previous;
    chunk = previous;
  }
  if (chunk + size == frontier) frontier = chunk;
  else link(chunk, size);
}

/** Puts `size` of the `available` bytes at `chunk` in use, and frees the rest. */
function claim(chunk: usize, available: usize, size: usize): usize {
  if (available - size < MIN_CHUNK_BYTES) size = available;
  mark(chunk, size, USED);
  if (size < available) reclaim(chunk + size, available - size);
  return chunk + HEADER_BYTES;
}

/** Makes the chunk at or just below the frontier `size` bytes long; 0 if memory cannot grow. */
function claimToFrontier(chunk: usize, size: usize): usize {
  const missing = <i32>((chunk + size + HEADER_BYTES - 1) >> PAGE_BITS) + 1 - memory.size();
  // Each growth costs the facade its views, so ask for an eighth more before settling for less.
  if (missing > 0 && memory.grow(missing + (memory.size() >> 3)) < 0 && memory.grow(missing) < 0) {
    return 0;
  }
  frontier = chunk + size;
  return claim(chunk, size, size);
}

/** Allocates `bytes`, a positive multiple of 8 below 2^31; 0 if there is no room. */
export function allocate(bytes: usize): usize {
  const size = bytes + HEADER_BYTES;
  for (let list = listFor(size); list <= listFor(usize.MAX_VALUE); list += sizeof<usize>()) {
    let chunk = load<usize>(list);
    for (let attempt = 0; chunk && attempt < FIT_ATTEMPTS; attempt++, chunk = at(chunk).next) {
      if (sizeOf(chunk) < size) continue;
      unlink(chunk);
      return claim(chunk, sizeOf(chunk), size);
    }
  }
  return claimToFrontier(frontier, size);
}

export function release(address: usize): void {
  const chunk = address - HEADER_BYTES;
  assert(chunk >= BASE && chunk < frontier && !isFree(chunk), "released a chunk not in use");
  reclaim(chunk, sizeOf(chunk));
}

/** Resizes an allocation where it stands, if its neighbour allows. Shrinking always succeeds. */
export function resizeInPlace(address: usize, bytes: usize): bool {
  const chunk = address - HEADER_BYTES;
  const size = bytes + HEADER_BYTES;
  let available = sizeOf(chunk);
  if (size > available) {
    const neighbour = chunk + available;
    if (neighbour == frontier) return claimToFrontier(chunk, size) != 0;
    if (!isFree(neighbour) || available + sizeOf(neighbour) < size) return false;
    unlink(neighbour);
    available += sizeOf(neighbour);
  }
  claim(chunk, available, size);
  return true;
}

/** Asserts the invariants for the allocation at `address` and its two neighbours. */
export function checkAllocation(address: usize, bytes: usize): void {
  const chunk = address - HEADER_BYTES;
  const next = chunk + sizeOf(chunk);
  const previous = chunk - at(chunk).previousSize;
  assert(!isFree(chunk) && address + bytes <= next && next <= frontier, "chunk out of bounds");
  assert(at(next).previousSize == sizeOf(chunk), "chunk's end overwritten");
  assert(chunk == BASE || previous + sizeOf(previous) == chunk, "chunk's start overwritten");
  if (!isFree(next)) return;
  const beyond = next + sizeOf(next);
  assert(beyond < frontier && !isFree(beyond), "free chunks left unjoined");
}
