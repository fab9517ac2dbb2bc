import { MAX_SEGMENTS } from "../../assembly/shared.js";
import { wrongNumber } from "./checks.js";
import { isSegment, typedLength, wrongSegmentAt, type Segments } from "./segments.js";

/** An operator's name: 0 to 256 integers in [0, 2^32). `[2, 0, 5]` is operator 5 of scope `[2, 0]`. */
export type Path = Segments;

/** Receives a path as `length` segments of `words`, from `start`. They are valid only during the call. */
export type PathVisitor = (words: Uint32Array, start: number, length: number) => void;

/** Checks everything about `path` but its segments, and returns its length. */
function pathLength(call: string, path: Path): number {
  const length = Array.isArray(path) ? path.length : typedLength(call, "path", path);
  // A proxy can report any length at all.
  if (length >>> 0 !== length || length > MAX_SEGMENTS)
    throw wrongNumber(call, "path.length", `at most ${MAX_SEGMENTS}`, length);
  return length;
}

/** Reads and checks one segment. A getter or proxy can run any code here, the queue's included. */
function readPathSegment(call: string, path: Path, position: number): number {
  const segment = path[position];
  if (!isSegment(segment)) throw wrongSegmentAt(call, "path", position, segment);
  return segment >>> 0;
}

/** Checks `path` and returns a plain copy of it. */
export function copyPath(call: string, path: Path): number[] {
  const length = pathLength(call, path);
  // Pushed, not presized: V8 reads an array that once had holes by a slower route.
  const copy: number[] = [];
  for (let i = 0; i < length; i++) copy.push(readPathSegment(call, path, i));
  return copy;
}

/** Throws unless `prefix` has room for one more segment. */
export function checkExtensible(call: string, prefix: readonly number[]): void {
  if (prefix.length < MAX_SEGMENTS) return;
  const rule = `at most ${MAX_SEGMENTS - 1}, to leave room for an extension`;
  throw wrongNumber(call, "path.length", rule, prefix.length);
}

/** Counts calls of `readPath`, which shows when a getter has re-entered it. */
let reads = 0;

/** Checks `path`, copies it over the start of `target`, and returns its length. */
export function readPath(call: string, path: Path, target: Uint32Array): number {
  const length = pathLength(call, path);
  const read = (reads = (reads + 1) & 0xffffff);
  // V8 checks the two arrays once, and not for each segment, only if the loop is here and calls
  // nothing but to throw. Paths of ten segments gain a seventh.
  for (let i = 0; i < length; i++) {
    const segment: unknown = path[i];
    if (typeof segment !== "number" || segment >>> 0 !== segment) {
      throw wrongSegmentAt(call, "path", i, segment);
    }
    target[i] = segment;
  }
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
