// The timed loop. Each queue gets its own copy of this module, so that its calls see one class.

import type { Queue } from "./queue.ts";
import type { Workload } from "./loads.ts";

const CODES = { a: 0, h: 1, x: 2, v: 3 };

/** A long loop would be optimized in mid-run, and less well than a function that is called often. */
const CHUNK_EVENTS = 1000;

/** Returns a function that makes the workload's calls, and gives a checksum of the answers. */
export function replayer(
  Contender: new () => Queue,
  { paths, events, startsEmpty }: Workload,
): () => number {
  const kinds = Uint8Array.from(events, ([kind]) => CODES[kind]);
  const subjects = Int32Array.from(events, ([kind, subject]) => (kind === "v" ? 0 : subject));
  const lasting = new Contender();
  const handles = events.some(([kind]) => kind === "h")
    ? paths.map((path) => lasting.activator(path))
    : [];
  const checksum = new Int32Array(1);
  const action = (segment: number): void => {
    checksum[0] = checksum[0] * 3 + segment + 1;
  };

  function runChunk(queue: Queue, start: number): void {
    for (let i = start, end = Math.min(start + CHUNK_EVENTS, kinds.length); i < end; i++) {
      const kind = kinds[i];
      if (kind === 0) queue.activate(paths[subjects[i]]);
      else if (kind === 1) handles[subjects[i]].activate();
      else if (kind === 2) queue.forExtensions(paths[subjects[i]], action);
      else queue.advance();
    }
  }

  return () => {
    const queue = startsEmpty ? new Contender() : lasting;
    checksum[0] = 0;
    for (let start = 0; start < kinds.length; start += CHUNK_EVENTS) runChunk(queue, start);
    if (startsEmpty) queue.dispose?.();
    return checksum[0];
  };
}
