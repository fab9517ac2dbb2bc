// Races one of this library's entries against peers, on every synthetic load and recorded trace.

import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readTrace } from "../../examples/replay/trace.ts";
import { keyed, mapValues } from "../collections.ts";
import { checkAgreement, privateCopy, race } from "../measure.ts";
import { versus, type Cases, type Row } from "../results.ts";
import { PackedQueue, isPackable } from "./packed.ts";
import type { Queue } from "./queue.ts";
import { SPECIAL, SYNTHETIC, type Workload } from "./workloads.ts";

type Contenders = Record<string, new () => Queue>;

const TRACES = fileURLToPath(new URL("../../test/traces/", import.meta.url));
const REPLAY = new URL("replay.ts", import.meta.url);

/** A load shorter than this is repeated, so that its time can be measured. */
const MIN_EVENTS = 100_000;

/** Nanoseconds an event, for each of the contenders that can take `workload`. */
async function timeAll(
  name: string,
  workload: Workload,
  contenders: Contenders,
): Promise<Record<string, number>> {
  const repeats = Math.ceil(MIN_EVENTS / workload.events.length);
  const digests: Record<string, number> = {};
  const tasks: Record<string, () => void> = {};
  for (const [label, Contender] of Object.entries(contenders)) {
    if (Contender === PackedQueue && !workload.paths.every(isPackable)) continue;
    const { replayer } = await privateCopy<typeof import("./replay.ts")>(REPLAY, label);
    const replay = replayer(Contender, workload);
    digests[label] = replay();
    tasks[label] = () => {
      for (let i = 0; i < repeats; i++) replay();
    };
  }
  checkAgreement(name, digests);
  return race(tasks, { events: repeats * workload.events.length, rounds: 12 });
}

/** A case for each load. The entries share their facade's code, so a process may time only one. */
export function comparisons(ours: new () => Queue, peers: Contenders): Cases {
  const inGroup = (group: string, loads: Record<string, () => Workload>): Cases =>
    mapValues(loads, (create, load) => async (): Promise<Row[]> => {
      const times = await timeAll(load, create(), { ours, ...peers });
      return [{ group, load, "ns an event": times.ours, ...versus(Object.keys(peers), times) }];
    });
  const traces = readdirSync(TRACES).flatMap((file) => /^(.+)\.json\.gz$/.exec(file)?.[1] ?? []);
  return {
    ...inGroup("synthetic", SYNTHETIC),
    ...inGroup(
      "traces",
      keyed(traces, (name) => () => readTrace(`${TRACES}${name}.json.gz`)),
    ),
    ...inGroup("special", SPECIAL),
  };
}
