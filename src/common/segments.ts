// Lists of segments, which paths and batches both are.

import { wrongNumber, wrongType } from "./checks.js";
import { isDetached, isIntegerArray, kindOf, lengthOf, type IntegerArray } from "./typed-arrays.js";

/** Integers in [0, 2^32), in an array or an integer typed array. */
export type Segments = readonly number[] | IntegerArray;

const SEGMENT_LIMIT = 2 ** 32;

/** Checks the argument `name` of `call`, which is not a plain array, and returns its length. */
export function typedLength(call: string, name: string, value: unknown): number {
  if (!isIntegerArray(value)) throw wrongKind(call, name, value);
  const length = lengthOf(value);
  if (length > 0 || !isDetached(value)) return length;
  throw new TypeError(`${call}: ${name} is a typed array whose buffer is detached`);
}

function wrongKind(call: string, name: string, value: unknown): TypeError {
  const rule = "an array or integer typed array";
  if (!ArrayBuffer.isView(value)) return wrongType(call, name, rule, value);
  return new TypeError(`${call}: ${name} must be ${rule}, got a ${kindOf(value) ?? "DataView"}`);
}

/** Checks everything about a batch but its segments, and returns its length. Read that only once. */
export function batchLength(call: string, segments: Segments): number {
  if (Array.isArray(segments)) {
    const { length } = segments;
    // A proxy can report any length at all.
    if (length >>> 0 !== length) throw wrongSegment(call, "segments.length", length);
    return length;
  }
  const kind = kindOf(segments);
  if (!kind?.startsWith("Big")) return typedLength(call, "segments", segments);
  throw new TypeError(
    `${call}: segments may have at most 32 bits each, got a ${kind}; ` +
      "give a 64-bit id as two segments of a path, [high, low]",
  );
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

/** A loop that throws this builds no string itself, which lets V8 check its arrays only once. */
export function wrongSegmentAt(
  call: string,
  name: string,
  position: number,
  value: unknown,
  limit?: number,
): Error {
  return wrongSegment(call, `${name}[${position}]`, value, limit);
}

/** Checks `count` segments of a batch, from `from`, and copies them over the start of `target`. */
export function readSegments(
  call: string,
  source: Segments,
  from: number,
  count: number,
  target: Uint32Array,
): void {
  for (let i = 0; i < count; i++) {
    const segment: unknown = source[from + i];
    if (typeof segment !== "number" || segment >>> 0 !== segment) {
      throw wrongSegmentAt(call, "segments", from + i, segment);
    }
    target[i] = segment;
  }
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
  throw wrongSegmentAt(call, "segments", position, segment, limit);
}

/** Checks the first `length` segments of a batch, which must be below `limit`. */
export function checkSegments(
  call: string,
  segments: Segments,
  length: number,
  limit = SEGMENT_LIMIT,
): void {
  for (let i = 0; i < length; i++) readSegment(call, segments, i, limit);
}
