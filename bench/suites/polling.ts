// Where `Scheduler` overtakes a loop over dirty flags, by the size of a graph and its active share.

import { keyed } from "../collections.ts";
import { versus, type Cases, type Row } from "../results.ts";
import { timeSchedulers } from "../scheduler/compare.ts";

const SIZES = [10, 100, 1000, 10_000];

export const cases: Cases = keyed(SIZES, (operators) => async () => {
  const rows: Row[] = [];
  for (let active = 1; active <= operators; active *= 10) {
    const name = `${active} of ${operators}`;
    const times = await timeSchedulers(name, (copy) => copy.spread(operators, active), ["poll"]);
    rows.push({ operators, "active a step": active, ...versus(["poll"], times) });
  }
  return rows;
});
