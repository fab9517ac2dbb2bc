// Is a whole Timely-style worker faster on this queue than on a sorted array of paths?

import type * as Pattern from "../../examples/patterns/nested-scopes.ts";
import { onBothEntries } from "../entries.ts";
import { checkAgreement, privateCopy, race } from "../measure.ts";
import { versus, type Cases } from "../results.ts";
import { LOADS, runJobs, type WorkerQueue } from "../worker/loads.ts";
import { SortedArrayQueue } from "../worker/sorted-array.ts";

const PATTERN = new URL("../../examples/patterns/nested-scopes.ts", import.meta.url);

export const cases: Cases = onBothEntries<Pattern.Job[]>(LOADS, async (name, work, entry) => {
  const contenders: Record<string, WorkerQueue> = { ours: entry.Queue, array: SortedArrayQueue };
  const digests: Record<string, number> = {};
  const tasks: Record<string, () => unknown> = {};
  let runs = 0;
  for (const [label, Queue] of Object.entries(contenders)) {
    const pattern = await privateCopy<typeof Pattern>(PATTERN, label);
    runs = 0;
    const reached = runJobs(pattern, Queue, work, () => runs++);
    digests[label] = reached.flat().reduce((sum, node) => (Math.imul(sum, 33) + node) | 0, runs);
    tasks[label] = () => runJobs(pattern, Queue, work);
  }
  checkAgreement(name, digests);
  const times = race(tasks, { events: runs, rounds: 16 });
  return { "ns a run": times.ours, ...versus(["array"], times) };
});
