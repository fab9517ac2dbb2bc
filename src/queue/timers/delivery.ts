// Fires the timers that are due: earliest first, or in the order of their rows if very many are due.

import type { Sink } from "../sources.js";
import type { TimerTable } from "./table.js";
import { Row } from "./trie.js";

/**
 * A table of this many timers outgrows the cache. Finding a timer by its deadline then takes about
 * 1 µs, which is ten times as long as finding it by a scan of the rows.
 */
const MANY_TIMERS = 2 ** 17;

/**
 * Timers that fire are often set again in the same step, so their rows are not swept at once. But a
 * table with a larger footprint than this, which takes up to 10 MB, does not wait.
 */
const FOOTPRINT_KEPT_FOR_A_STEP = 2 ** 18;

/** A large table tries a scan only once this share of its timers have fired, so the cost is amortized. */
const SHARE_FIRED_BEFORE_SCAN = 1 / 64;

/** A scan and the sweep after it pay only if this share of the timers are due. */
const MIN_SHARE_DUE = 1 / 4;

/** Hands `sink` the timers that are due by `time`. If it fills up, those it took are the earliest. */
export function deliver(table: TimerTable, time: number, sink: Sink): void {
  const isLarge = table.size >= MANY_TIMERS;
  const firedBeforeScan = (table.size * SHARE_FIRED_BEFORE_SCAN) | 0;
  let fired = 0;
  for (let row; (row = table.refileUntilDue(time)) !== Row.None; fired++) {
    if (isLarge && fired === firedBeforeScan && tryScan(table, time, sink)) return;
    if (!table.fire(row, sink)) break;
  }
  if (table.footprint > FOOTPRINT_KEPT_FOR_A_STEP) table.sweepIfWasteful();
}

/** Fires the due timers in the order of their rows, if enough are due and `maxBytes` allows. */
function tryScan(table: TimerTable, time: number, sink: Sink): boolean {
  const { rows } = table;
  let due = 0;
  for (let row = 0; row < rows.count; row++) due += +rows.isDueBy(row, time);
  if (due < MIN_SHARE_DUE * table.size || !sink.hasRoomFor(due, rows.greatestDepth)) return false;
  for (let row = 0; row < rows.count; row++) {
    if (rows.isDueBy(row, time) && !table.fire(row, sink)) break;
  }
  table.sweep();
  return true;
}
