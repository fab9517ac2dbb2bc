import { MAX_SEGMENTS } from "../../assembly/shared.js";
import { wrongNumber, wrongType } from "./checks.js";

/** An operator's name: 0 to 256 integers in [0, 2^32). `[2, 0, 5]` is operator 5 of scope `[2, 0]`. */
export type Path =
  | readonly number[]
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array;

const INTEGER_ARRAY = /^(Ui|I)nt/;

function checkTypedArray(call: string, path: unknown): void {
  // The tag, unlike `instanceof`, also recognises arrays from another realm.
  const tag = ArrayBuffer.isView(path) ? (path as Uint32Array)[Symbol.toStringTag] : undefined;
  if (tag !== "Uint32Array" && !INTEGER_ARRAY.test(tag ?? "")) {
    throw tag === undefined
      ? wrongType(call, "path", "an array or integer typed array", path)
      : new TypeError(`${call}: path must be an array or integer typed array, got a ${tag}`);
  }
  try {
    // A detached array has length 0, and must not pass for the empty path.
    if ((path as Uint32Array).length === 0) (path as Uint32Array).keys();
  } catch {
    throw new TypeError(`${call}: path is a typed array whose buffer is detached`);
  }
}

function wrongLength(call: string, length: unknown): Error {
  return wrongNumber(call, "path.length", `at most ${MAX_SEGMENTS}`, length);
}

function wrongSegment(call: string, position: number, segment: unknown): Error {
  return wrongNumber(call, `path[${position}]`, "an integer in [0, 2^32)", segment);
}

/** Checks everything about `path` but its segments, and returns its length. */
function pathLength(call: string, path: Path): number {
  if (!Array.isArray(path)) checkTypedArray(call, path);
  const length = path.length;
  // A proxy can claim any length at all.
  if (length >>> 0 !== length || length > MAX_SEGMENTS) throw wrongLength(call, length);
  return length;
}

/** Reads and checks one segment. A getter or proxy can run any code here, the queue's included. */
function readSegment(call: string, path: Path, position: number): number {
  const segment = path[position];
  if (typeof segment !== "number" || segment >>> 0 !== segment)
    throw wrongSegment(call, position, segment);
  return segment >>> 0;
}

/** Checks `path` and returns a plain copy of it. */
export function copyPath(call: string, path: Path): number[] {
  const length = pathLength(call, path);
  // Pushed, not presized: V8 reads an array that once had holes by a slower route.
  const copy: number[] = [];
  for (let i = 0; i < length; i++) copy.push(readSegment(call, path, i));
  return copy;
}

/** Counts calls of `readPath`, which shows when a getter has re-entered it. */
let reads = 0;

/** Checks `path`, copies it over the start of `target`, and returns its length. */
export function readPath(call: string, path: Path, target: Uint32Array): number {
  const length = pathLength(call, path);
  const read = (reads = (reads + 1) & 0xffffff);
  for (let i = 0; i < length; i++) target[i] = readSegment(call, path, i);
  // A getter that has read another path may have overwritten `target`. A copy has no getters.
  return reads === read ? length : readPath(call, copyPath(call, path), target);
}

/** Numeric order, segment by segment, a prefix before its extensions. */
export function comparePaths(a: readonly number[], b: readonly number[]): number {
  for (let i = 0; i < a.length && i < b.length; i++) {
    if (a[i] !== b[i]) return a[i] - b[i];
  }
  return a.length - b.length;
}

export function formatPath(path: readonly number[]): string {
  return `[${path.join(", ")}]`;
}
