// The CPU time of a whole stream job on queues inside operators, against the same on lazy heaps.

import { ENGINES } from "../job/engines.ts";
import {
  checkAgreement,
  collectGarbage,
  cpuNsSince,
  privateCopy,
  raceSelfTimed,
  type SelfTimed,
} from "../measure.ts";
import { multipleOf, type Cases } from "../results.ts";

const STREAM = new URL("../job/stream.ts", import.meta.url);

export const cases: Cases = {
  async devices() {
    const digests: Record<string, number> = {};
    const tasks: Record<string, SelfTimed> = {};
    for (const [label, engine] of Object.entries(ENGINES)) {
      const { runJob } = await privateCopy<typeof import("../job/stream.ts")>(STREAM, label);
      tasks[label] = async () => {
        await collectGarbage();
        const start = process.cpuUsage();
        digests[label] = runJob(engine);
        return cpuNsSince(start);
      };
    }
    const { ours, heap } = await raceSelfTimed(tasks, 5);
    checkAgreement("the job", digests);
    return [
      { load: "whole-job", ...multipleOf("CPU ms", ours / 1e6, "on lazy heaps", heap / 1e6) },
    ];
  },
};
