// Making and reshaping arrays and records.

export function range(length: number): number[];
export function range<T>(length: number, item: (index: number) => T): T[];
export function range(length: number, item = (index: number): unknown => index): unknown[] {
  return Array.from({ length }, (_, index) => item(index));
}

export function mapValues<K extends string, T, U>(
  object: Record<K, T>,
  change: (value: T, key: K) => U,
): Record<K, U> {
  return keyed(Object.keys(object) as K[], (key) => change(object[key], key));
}

/** An object with `valueFor(key)` under each of `keys`. */
export function keyed<K extends string | number, T>(
  keys: Iterable<K>,
  valueFor: (key: K) => T,
): Record<K, T> {
  return Object.fromEntries(Array.from(keys, (key) => [key, valueFor(key)])) as Record<K, T>;
}
