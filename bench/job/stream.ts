// A whole stream job. It raises an alarm for each device that falls silent, by the clock, and sums
// each device's readings in a window that closes once the watermark is a gap past the latest.
// Each contender gets its own copy of this module.

import { seeded } from "../random.ts";
import type { Clock, TimedKeys, Visit } from "../wakes/runtime.ts";

const DEVICES = 100_000;
const STEPS = 5000;
const READINGS_PER_STEP = 200;
/** Steps are a millisecond apart on the clock. */
const SILENCE_MS = 1000;

// Event time has units of its own, and readings arrive out of order by less than `MAX_LAG`.
const TICKS_PER_STEP = 3;
const MAX_LAG = 100;
const GAP = 1500;
const STEPS_PER_WATERMARK = 10;

/** What the job asks a contender to run. */
export interface Job {
  devices: number;
  clock: Clock;
  watermark: Clock;
  /** Takes in a step's readings, before any deadline fires. Says whether it moved the watermark. */
  ingest(alarms: TimedKeys, windows: TimedKeys): boolean;
  raiseAlarm: Visit;
  closeWindow: Visit;
}

export type Engine = (job: Job) => { step(): void; dispose?(): void };

const below = seeded(1);
const READINGS = STEPS * READINGS_PER_STEP;
/** Devices with low numbers report often, and those with high ones seldom. */
const sources = new Int32Array(READINGS).map(() => below(1 + below(DEVICES)));
const values = new Int32Array(READINGS).map(() => below(1000));
const stamps = new Int32Array(READINGS).map(
  (_, i) => Math.floor(i / READINGS_PER_STEP) * TICKS_PER_STEP + 1 + below(MAX_LAG),
);

/** Runs the job to its end, and returns a digest of its alarms and windows, and their steps. */
export function runJob(engine: Engine): number {
  const [clock, watermark] = [{ time: 0 }, { time: 0 }];
  const sums = new Int32Array(DEVICES);
  const windowEnds = new Int32Array(DEVICES);
  const digest = new Int32Array(1);
  let step = 0;

  // A sum, since the order within a step is the contender's own.
  function emit(device: number, value: number): void {
    digest[0] += Math.imul(Math.imul(device + 1, 0x9e3779b1) ^ value, 2 * step + 1);
  }

  function ingest(alarms: TimedKeys, windows: TimedKeys): boolean {
    if (step === STEPS) {
      watermark.time = STEPS * TICKS_PER_STEP + MAX_LAG + GAP;
      return true;
    }
    for (let i = step * READINGS_PER_STEP, end = i + READINGS_PER_STEP; i < end; i++) {
      const device = sources[i];
      alarms.debounce(device, SILENCE_MS);
      sums[device] += values[i];
      if (stamps[i] + GAP <= windowEnds[device]) continue;
      windowEnds[device] = stamps[i] + GAP;
      windows.debounce(device, windowEnds[device] - watermark.time);
    }
    if (step % STEPS_PER_WATERMARK !== 0) return false;
    watermark.time = step * TICKS_PER_STEP;
    return true;
  }

  const running = engine({
    devices: DEVICES,
    clock,
    watermark,
    ingest,
    raiseAlarm: (device) => emit(device, -1),
    closeWindow(device) {
      emit(device, sums[device]);
      sums[device] = windowEnds[device] = 0;
    },
  });
  for (; step <= STEPS; step++) {
    clock.time++;
    running.step();
  }
  running.dispose?.();
  if (windowEnds.some((end) => end !== 0)) throw new Error("the job left a window open");
  return digest[0];
}
