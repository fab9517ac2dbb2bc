// `Scheduler` against a binary heap, and against a loop over dirty flags.

import { mapValues } from "../collections.ts";
import { versus, type Cases, type Row } from "../results.ts";
import { timeSchedulers } from "../scheduler/compare.ts";
import { LOADS } from "../scheduler/loads.ts";

function rows(group: string, load: string, times: Record<string, number>): Row[] {
  return [{ group, load, "ns a run": times.ours, ...versus(["heap", "poll"], times) }];
}

export const cases: Cases = {
  ...mapValues(
    LOADS,
    (_, load) => async () =>
      rows(
        "unranked",
        load,
        await timeSchedulers(load, (copy) => copy.LOADS[load], ["heap", "poll"]),
      ),
  ),
  ranks: async () =>
    rows("ranked", "ranks", await timeSchedulers("ranks", (copy) => copy.ranked, ["heap"])),
};
