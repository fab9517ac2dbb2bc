// Reads a recorded trace. test/traces/README.md describes the format.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

const isSegment = (value) => value === value >>> 0;
const isListOf = (value, isItem) => Array.isArray(value) && value.every(isItem);

function checkShape(trace) {
  const { paths, events } = trace ?? {};
  if (!Array.isArray(paths) || !Array.isArray(events)) {
    throw new Error('it needs a "paths" array and an "events" array');
  }
  const badPath = paths.findIndex((path) => !isListOf(path, isSegment) || path.length > 256);
  if (badPath >= 0) throw new Error(`paths[${badPath}] is not 0 to 256 integers in [0, 2^32)`);

  const isIndex = (value) => isSegment(value) && value < paths.length;
  const isEvent = ([kind, subject, segments]) =>
    kind === "v"
      ? isListOf(subject, isIndex)
      : isIndex(subject) &&
        (kind === "x" ? isListOf(segments, isSegment) : kind === "a" || kind === "h");
  const badEvent = events.findIndex((event) => !Array.isArray(event) || !isEvent(event));
  if (badEvent >= 0) {
    throw new Error(`events[${badEvent}] is not an "a", "h", "v" or "x" event on known paths`);
  }
}

/** Returns `{ program, paths, events }`, or throws an error whose message is one line. */
export function readTrace(file) {
  try {
    const bytes = readFileSync(file);
    const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
    const trace = JSON.parse(new TextDecoder().decode(isGzip ? gunzipSync(bytes) : bytes));
    checkShape(trace);
    return trace;
  } catch (cause) {
    const reason = cause.code === "ENOENT" ? "no such file" : cause.message.replaceAll(/\s+/g, " ");
    throw new Error(`cannot read the trace ${file}: ${reason}`, { cause });
  }
}
