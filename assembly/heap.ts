// The heap that all stores share: boundary tags (Knuth) and one free list for each power of two.
// AssemblyScript's own allocator traps when memory runs out; this one returns 0.
//
// Memory is cut into *spans*, each with a header. A span in use holds one store's block.
//
//   span in use    | size + USED | previous size | payload ...           |
//   free span      | size        | previous size | next | previous | ... |
//
// Between exported calls:
//   1. Spans tile [BASE, frontier), and a header at `frontier` holds the last one's size.
//   2. No free span touches another, or the frontier.
//   3. A free span of size s is on list floor(log2 s).

const HEADER_BYTES: usize = 8;
const MIN_SPAN_BYTES: usize = 16;
const USED: usize = 1;
const PAGE_BITS: usize = 16;

/** The first list to look on may hold spans that are too small. Trying only this many keeps that O(1). */
const FIT_ATTEMPTS = 16;

const BASE: usize = (__heap_base + 7) & ~7;
const LISTS: usize = memory.data(32 * 4, 4);
let frontier: usize = BASE;

@unmanaged
class Span {
  tag: usize;
  previousSize: usize;
  next: usize;
  previous: usize;
}

function at(span: usize): Span {
  return changetype<Span>(span);
}

function sizeOf(span: usize): usize {
  return at(span).tag & ~USED;
}

function isFree(span: usize): bool {
  return span != frontier && !(at(span).tag & USED);
}

function mark(span: usize, size: usize, state: usize): void {
  at(span).tag = size | state;
  at(span + size).previousSize = size;
}

function listFor(size: usize): usize {
  return LISTS + (31 - clz(size)) * sizeof<usize>();
}

function link(span: usize, size: usize): void {
  const list = listFor(size);
  const next = load<usize>(list);
  mark(span, size, 0);
  at(span).next = next;
  at(span).previous = 0;
  if (next) at(next).previous = span;
  store<usize>(list, span);
}

function unlink(span: usize): void {
  const next = at(span).next;
  const previous = at(span).previous;
  if (next) at(next).previous = previous;
  if (previous) at(previous).next = next;
  else store<usize>(listFor(sizeOf(span)), next);
}

/** Returns `size` bytes at `span` to the heap, joined with free neighbours. */
function reclaim(span: usize, size: usize): void {
  if (isFree(span + size)) {
    unlink(span + size);
    size += sizeOf(span + size);
  }
  const previous = span - at(span).previousSize;
  if (span != BASE && isFree(previous)) {
    unlink(previous);
    size += span - previous;
    span = previous;
  }
  if (span + size == frontier) frontier = span;
  else link(span, size);
}

/** Puts `size` of the `available` bytes at `span` in use, and frees the rest. */
function take(span: usize, available: usize, size: usize): usize {
  if (available - size < MIN_SPAN_BYTES) size = available;
  mark(span, size, USED);
  if (size < available) reclaim(span + size, available - size);
  return span + HEADER_BYTES;
}

/** Makes the span at or just below the frontier `size` bytes long; 0 if memory cannot grow. */
function takeToFrontier(span: usize, size: usize): usize {
  const missing = <i32>((span + size + HEADER_BYTES - 1) >> PAGE_BITS) + 1 - memory.size();
  // The facade must make new views after each growth. So ask for an eighth more than is needed, and
  // settle for what is needed only if that fails.
  if (missing > 0 && memory.grow(missing + (memory.size() >> 3)) < 0 && memory.grow(missing) < 0) {
    return 0;
  }
  frontier = span + size;
  return take(span, size, size);
}

/** Allocates `bytes`, a positive multiple of 8 below 2^31; 0 if there is no room. */
export function allocate(bytes: usize): usize {
  const size = bytes + HEADER_BYTES;
  for (let list = listFor(size); list <= listFor(usize.MAX_VALUE); list += sizeof<usize>()) {
    let span = load<usize>(list);
    for (let attempt = 0; span && attempt < FIT_ATTEMPTS; attempt++, span = at(span).next) {
      if (sizeOf(span) < size) continue;
      unlink(span);
      return take(span, sizeOf(span), size);
    }
  }
  return takeToFrontier(frontier, size);
}

export function release(address: usize): void {
  const span = address - HEADER_BYTES;
  assert(span >= BASE && span < frontier && !isFree(span), "released a span not in use");
  reclaim(span, sizeOf(span));
}

/** Resizes an allocation where it stands, if its neighbour allows. Shrinking always succeeds. */
export function resizeInPlace(address: usize, bytes: usize): bool {
  const span = address - HEADER_BYTES;
  const size = bytes + HEADER_BYTES;
  let available = sizeOf(span);
  if (size > available) {
    const neighbour = span + available;
    if (neighbour == frontier) return takeToFrontier(span, size) != 0;
    if (!isFree(neighbour) || available + sizeOf(neighbour) < size) return false;
    unlink(neighbour);
    available += sizeOf(neighbour);
  }
  take(span, available, size);
  return true;
}

/** Asserts the invariants for the allocation at `address` and its two neighbours. */
export function checkAllocation(address: usize, bytes: usize): void {
  const span = address - HEADER_BYTES;
  const next = span + sizeOf(span);
  const previous = span - at(span).previousSize;
  assert(!isFree(span) && address + bytes <= next && next <= frontier, "span out of bounds");
  assert(at(next).previousSize == sizeOf(span), "span's end overwritten");
  assert(span == BASE || previous + sizeOf(previous) == span, "span's start overwritten");
  if (!isFree(next)) return;
  const beyond = next + sizeOf(next);
  assert(beyond < frontier && !isFree(beyond), "free spans left unjoined");
}
