// Reading a caller's typed array. A subclass may override any method or getter, and another thread may
// grow the array's buffer. So this asks only the engine's own getters, and copies by a given count.

export type IntegerArray =
  Int8Array | Uint8Array | Uint8ClampedArray | Int16Array | Uint16Array | Int32Array | Uint32Array;

/** Up to this many items, a loop copies faster than `set`. */
const MAX_LOOPED_ITEMS = 8;

/** The same, if `set` would first need a view of part of the array. */
const MAX_LOOPED_PART = 64;

function builtIn<Value>(key: keyof Uint8Array): (this: unknown) => Value {
  const prototype: object = Object.getPrototypeOf(Uint8Array.prototype);
  const { get, value } = Object.getOwnPropertyDescriptor(prototype, key)!;
  return get ?? value;
}

const getKind = /* @__PURE__ */ builtIn<string | undefined>(Symbol.toStringTag);
const getLength = /* @__PURE__ */ builtIn<number>("length");
const getBuffer = /* @__PURE__ */ builtIn<ArrayBuffer>("buffer");
const getByteOffset = /* @__PURE__ */ builtIn<number>("byteOffset");
const keys = /* @__PURE__ */ builtIn<unknown>("keys");

/** The name of a typed array's built-in class. Unlike `instanceof`, this holds across realms. */
export function kindOf(value: unknown): string | undefined {
  return getKind.call(value);
}

export function isSigned(value: unknown): boolean {
  const kind = kindOf(value);
  return kind === "Int32Array" || kind === "Int16Array" || kind === "Int8Array";
}

export function isIntegerArray(value: unknown): value is IntegerArray {
  const kind = kindOf(value);
  if (kind === "Uint32Array" || kind === "Uint16Array" || kind === "Uint8Array") return true;
  return kind === "Uint8ClampedArray" || isSigned(value);
}

export function lengthOf(array: IntegerArray): number {
  return getLength.call(array);
}

export function bufferOf(array: IntegerArray): ArrayBuffer {
  return getBuffer.call(array);
}

/** A detached array has length 0, as an empty one has. */
export function isDetached(array: IntegerArray): boolean {
  try {
    keys.call(array);
    return false;
  } catch (error) {
    if (error instanceof RangeError) throw error;
    return true;
  }
}

/** Copies `count` items of `source`, from `from`, over the start of `target`. It may copy later ones too. */
export function copyItems(
  target: Uint32Array,
  source: IntegerArray,
  from: number,
  count: number,
): void {
  if (count > MAX_LOOPED_ITEMS && count === lengthOf(source)) {
    try {
      return target.set(source);
    } catch {
      // Another thread has just grown `source` past the end of `target`.
    }
  }
  if (count <= MAX_LOOPED_PART) {
    for (let i = 0; i < count; i++) target[i] = source[from + i];
    return;
  }
  const Kind = globalThis[kindOf(source) as "Uint32Array"];
  const byteOffset = getByteOffset.call(source) + from * Kind.BYTES_PER_ELEMENT;
  target.set(new Kind(bufferOf(source), byteOffset, count));
}
