// Paths as plain arrays and as typed arrays. Each kind has a process, so that none slows another.

import { Activations, type Path } from "activation-queue";
import { mapValues } from "../collections.ts";
import { race } from "../measure.ts";
import type { Segments } from "../peers/queue.ts";
import { replayer } from "../peers/replay.ts";
import { SPECIAL, SYNTHETIC } from "../peers/workloads.ts";
import type { Cases } from "../results.ts";

const LOADS = {
  "storm-paths": SYNTHETIC["storm-paths"],
  "steps-of-4": SYNTHETIC["steps-of-4"],
  "long-paths": SPECIAL["long-paths"],
};

const KINDS: Record<string, (path: Segments, index: number) => Path> = {
  Array: (path) => Array.from(path),
  Uint32Array: (path) => Uint32Array.from(path),
  both: (path, index) => (index % 2 === 0 ? Array.from(path) : Uint32Array.from(path)),
};

export const cases: Cases = mapValues(KINDS, (convert, kind) => () => {
  const times = mapValues(LOADS, (create) => {
    const { paths, events } = create();
    const replay = replayer(Activations, { paths: paths.map(convert), events });
    return race({ replay }, { events: events.length, rounds: 15 }).replay;
  });
  return Object.entries(times).map(([load, ns]) => ({ load, paths: kind, "ns an event": ns }));
});
