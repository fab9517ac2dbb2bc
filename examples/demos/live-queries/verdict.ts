import { formatRounded } from "../shared/format.ts";

/** The first rounds run cold code. With this many, the median is past them. */
const ROUNDS_NEEDED = 5;

/** Engines closer than this ratio swap places from one round to the next. */
const LEVEL_RATIO = 1.1;

/** Compares an engine's median time with stock's, once `roundCount` rounds are enough to tell. */
export function verdict(ms: number, stockMs: number, roundCount: number): string {
  if (roundCount < ROUNDS_NEEDED) return `Warming up: round ${roundCount} of ${ROUNDS_NEEDED}`;
  if (ms === 0 || stockMs === 0) return "Too quick to time";
  if (stockMs / ms > LEVEL_RATIO) return `${formatRounded(stockMs / ms)}× as fast as stock`;
  if (ms / stockMs > LEVEL_RATIO) return `${formatRounded(ms / stockMs)}× stock's time`;
  return "About level with stock";
}
