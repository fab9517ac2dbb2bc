import { wrongNumber } from "../../common/checks.js";

const DEFAULT_MAX_RANK = 2 ** 20;

export function readMaxRank(maxRank = DEFAULT_MAX_RANK): number {
  if (Number.isInteger(maxRank) && maxRank >= 0 && maxRank < 2 ** 31) return maxRank;
  throw wrongNumber("Scheduler", "maxRank", "an integer in [0, 2^31 - 1]", maxRank);
}

export function wrongRank(operator: string, rank: unknown, maxRank: number): Error {
  const limit = maxRank === DEFAULT_MAX_RANK ? "2^20" : maxRank;
  return wrongNumber(`operator ${operator}`, "rank", `an integer in [0, ${limit}]`, rank);
}
