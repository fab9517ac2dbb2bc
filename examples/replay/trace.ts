// Reads a recorded trace. test/traces/README.md describes the format.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

/** A call on the queue, with Timely's answer if it gave one. A `path` is an index into `paths`. */
export type TraceEvent =
  | [kind: "a" | "h", path: number]
  | [kind: "v", activePaths: number[]]
  | [kind: "x", path: number, segments: number[]];

export interface Trace {
  paths: number[][];
  events: TraceEvent[];
}

/** Plainer words for the errors of reading and unzipping, by their `code`. */
const REASONS: Record<string, string> = {
  ENOENT: "no such file",
  ENOTDIR: "no such file",
  EISDIR: "it is a folder",
  Z_BUF_ERROR: "its gzip data is cut short (unexpected end of file)",
  Z_DATA_ERROR: "its gzip data is damaged",
};

const isSegment = (value: unknown): value is number =>
  typeof value === "number" && value === value >>> 0;

const isListOf = (value: unknown, isItem: (item: unknown) => boolean): value is unknown[] =>
  Array.isArray(value) && value.every(isItem);

function checkShape(trace: unknown): asserts trace is Trace {
  const { paths, events }: { paths?: unknown; events?: unknown } = trace ?? {};
  if (!Array.isArray(paths) || !Array.isArray(events)) {
    throw new Error('it needs a "paths" array and an "events" array');
  }
  const badPath = paths.findIndex((path) => !isListOf(path, isSegment) || path.length > 256);
  if (badPath >= 0) throw new Error(`paths[${badPath}] is not 0 to 256 integers in [0, 2^32)`);

  const isIndex = (value: unknown) => isSegment(value) && value < paths.length;
  const isEvent = ([kind, subject, segments]: unknown[]) =>
    kind === "v"
      ? isListOf(subject, isIndex)
      : isIndex(subject) &&
        (kind === "x" ? isListOf(segments, isSegment) : kind === "a" || kind === "h");
  const badEvent = events.findIndex((event) => !Array.isArray(event) || !isEvent(event));
  if (badEvent >= 0) {
    throw new Error(`events[${badEvent}] is not an "a", "h", "v" or "x" event on known paths`);
  }
}

function parse(bytes: Uint8Array): unknown {
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const text = new TextDecoder().decode(isGzip ? gunzipSync(bytes) : bytes);
  try {
    return JSON.parse(text);
  } catch (cause) {
    // The parser's own message quotes the file, which may be binary.
    throw new Error("it is not JSON or gzipped JSON, in UTF-8", { cause });
  }
}

/** @throws Error whose message is one line, if `file` is not a trace. */
export function readTrace(file: string): Trace {
  try {
    const trace = parse(readFileSync(file));
    checkShape(trace);
    return trace;
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    throw new Error(`cannot read the trace ${file}: ${REASONS[code] ?? message}`, { cause });
  }
}
