// Lists of segments, which paths and batches both are.

import { outOfMemory, tryAllocate } from "./allocation.js";
import { wrongNumber, wrongType } from "./checks.js";

export type IntegerArray =
  Int8Array | Uint8Array | Uint8ClampedArray | Int16Array | Uint16Array | Int32Array | Uint32Array;

/** Integers in [0, 2^32), in an array or an integer typed array. */
export type Segments = readonly number[] | IntegerArray;

const SEGMENT_LIMIT = 2 ** 32;

/** A plain array is copied this many segments at a time, so the copy does not grow with it. */
const COPY_SEGMENTS = 2 ** 16;

/** The name of a typed array's kind. Unlike `instanceof`, this holds across realms. */
function tagOf(value: unknown): string | undefined {
  return ArrayBuffer.isView(value) ? (value as Uint32Array)[Symbol.toStringTag] : undefined;
}

export function isSigned(value: unknown): boolean {
  const tag = tagOf(value);
  return tag === "Int32Array" || tag === "Int16Array" || tag === "Int8Array";
}

export function isIntegerArray(value: unknown): value is IntegerArray {
  const tag = tagOf(value);
  if (tag === "Uint32Array" || tag === "Uint16Array" || tag === "Uint8Array") return true;
  return tag === "Uint8ClampedArray" || isSigned(value);
}

/** Checks the argument `name` of `call`, which is not a plain array. */
export function checkTypedArray(call: string, name: string, value: unknown): void {
  if (!isIntegerArray(value)) {
    const rule = "an array or integer typed array";
    const tag = tagOf(value);
    throw tag === undefined
      ? wrongType(call, name, rule, value)
      : new TypeError(`${call}: ${name} must be ${rule}, got a ${tag}`);
  }
  try {
    // A detached array has length 0, and must not pass for an empty one.
    if (value.length === 0) value.keys();
  } catch {
    throw new TypeError(`${call}: ${name} is a typed array whose buffer is detached`);
  }
}

export function isSegment(value: unknown): value is number {
  return typeof value === "number" && value >>> 0 === value;
}

export function wrongSegment(
  call: string,
  name: string,
  value: unknown,
  limit = SEGMENT_LIMIT,
): Error {
  const rule = `an integer in [0, ${limit === SEGMENT_LIMIT ? "2^32" : limit})`;
  return wrongNumber(call, name, rule, value);
}

/** Reads and checks one segment of a batch. A getter or proxy can run any code here. */
export function readSegment(
  call: string,
  segments: Segments,
  position: number,
  limit = SEGMENT_LIMIT,
): number {
  const segment = segments[position];
  if (isSegment(segment) && segment < limit) return segment;
  throw wrongSegment(call, `segments[${position}]`, segment, limit);
}

/** Checks a whole batch, whose segments must be below `limit`. */
export function checkSegments(call: string, segments: Segments, limit = SEGMENT_LIMIT): void {
  if (!Array.isArray(segments)) checkTypedArray(call, "segments", segments);
  for (let i = 0; i < segments.length; i++) readSegment(call, segments, i, limit);
}

/**
 * Hands a batch to `take` as one or more typed arrays, since reading those cannot run the user's
 * code. A plain array is checked whole first. `take` must check a signed typed array for negative
 * segments.
 */
export function asTypedArrays(
  call: string,
  segments: Segments,
  take: (part: IntegerArray) => void,
): void {
  if (!Array.isArray(segments)) {
    checkTypedArray(call, "segments", segments);
    return take(segments as IntegerArray);
  }
  const { length } = segments;
  if (length > COPY_SEGMENTS) checkSegments(call, segments);
  const copy = tryAllocate(() => new Uint32Array(Math.min(length, COPY_SEGMENTS)));
  if (copy === undefined) throw outOfMemory(call);
  for (let from = 0; from < length; from += COPY_SEGMENTS) {
    const count = Math.min(length - from, COPY_SEGMENTS);
    for (let i = 0; i < count; i++) copy[i] = readSegment(call, segments, from + i);
    take(count < copy.length ? copy.subarray(0, count) : copy);
  }
}
