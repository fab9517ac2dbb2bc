/** A copy of `array` that is twice as long. */
export function grown<T extends Int32Array | Float64Array>(
  Kind: new (length: number) => T,
  array: T,
): T {
  const copy = new Kind(2 * array.length);
  copy.set(array);
  return copy;
}
