// A min-heap of integer values by numeric key, in the first `size` places of two arrays. A node has
// four children, not two: they share a cache line, and the heap is half as deep.

/** Puts a node in the free place `hole`, or above it. To add a node, pass the heap's size as `hole`. */
export function siftUp(
  keys: Float64Array,
  values: Int32Array,
  hole: number,
  key: number,
  value: number,
): void {
  for (let parent; hole > 0 && key < keys[(parent = (hole - 1) >> 2)]; hole = parent) {
    keys[hole] = keys[parent];
    values[hole] = values[parent];
  }
  keys[hole] = key;
  values[hole] = value;
}

/** Moves the root's hole down to a leaf, then sifts the last node up, which seldom goes far (Floyd). */
export function removeRoot(keys: Float64Array, values: Int32Array, size: number): void {
  const last = size - 1;
  let hole = 0;
  for (let child = 1; child < last; hole = child, child = 4 * child + 1) {
    if (child + 3 < last) {
      // The least child is found without branches, since the processor could not guess them.
      const left = child + +(keys[child + 1] < keys[child]);
      const right = child + 2 + +(keys[child + 3] < keys[child + 2]);
      child = left + (right - left) * +(keys[right] < keys[left]);
    } else {
      for (let other = child + 1; other < last; other++) {
        if (keys[other] < keys[child]) child = other;
      }
    }
    keys[hole] = keys[child];
    values[hole] = values[child];
  }
  if (last > 0) siftUp(keys, values, hole, keys[last], values[last]);
}
