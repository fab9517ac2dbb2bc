// Taking times and sizes.

import { setImmediate as turn } from "node:timers/promises";
import { Bench } from "tinybench";
import { keyed, mapValues } from "./collections.ts";

/** The value that a share `q` of `samples` does not exceed. */
export function quantile(samples: readonly number[], q: number): number {
  return samples.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(q * samples.length) - 1)];
}

/** A contender sits out the later rounds of a race once it has had this many, and this long. */
const ENOUGH = { rounds: 4, ms: 800 };

/**
 * Times each of `tasks`, once a round and in turn, so that a slow spell of the machine hits them
 * all. Returns the best round of each, in nanoseconds for one of its `events`.
 */
export function race<K extends string>(
  tasks: Record<K, () => unknown>,
  { events, rounds }: { events: number; rounds: number },
): Record<K, number> {
  const samples = mapValues(tasks, (): number[] => []);
  const hasHadEnough = (ms: number[]): boolean =>
    ms.length >= ENOUGH.rounds && ms.reduce((sum, each) => sum + each) > ENOUGH.ms;
  for (let round = 0; round < rounds; round++) {
    const bench = new Bench({ time: 0, iterations: 1, warmup: false, throws: true });
    for (const name of Object.keys(tasks) as K[]) {
      // Without `async`, tinybench would call the task once more to find out.
      if (!hasHadEnough(samples[name])) bench.add(name, tasks[name], { async: false });
    }
    for (const { name, result } of bench.runSync()) {
      if (result.state !== "completed") throw new Error(`${name} was ${result.state}`);
      samples[name as K].push(result.latency.min);
    }
  }
  return mapValues(samples, (ms) => (Math.min(...ms) * 1e6) / events);
}

/** A task that times itself, since it must wait, or leave some of its work out. Gives nanoseconds. */
export type SelfTimed = () => number | Promise<number>;

/** Like {@link race}, for tasks that time themselves. */
export async function raceSelfTimed<K extends string>(
  tasks: Record<K, SelfTimed>,
  rounds: number,
): Promise<Record<K, number>> {
  const names = Object.keys(tasks) as K[];
  const best = keyed(names, () => Infinity);
  for (let round = 0; round < rounds; round++) {
    for (const name of names) best[name] = Math.min(best[name], await tasks[name]());
    // The order rotates, so that no task always inherits the same one's garbage.
    names.push(names.shift()!);
  }
  return best;
}

/** Nanoseconds since `start`, a reading of `performance.now()`. */
export const nsSince = (start: number): number => (performance.now() - start) * 1e6;

/** Calls `operation` `count` times, and returns the nanoseconds for each. */
export function nsEach(count: number, operation: (index: number) => unknown): number {
  const start = performance.now();
  for (let index = 0; index < count; index++) operation(index);
  return nsSince(start) / count;
}

/** Collects several times, since array buffers and finalizers are dealt with only after a turn. */
async function collectGarbage(): Promise<void> {
  if (globalThis.gc === undefined) throw new Error("this measurement needs node --expose-gc");
  for (let round = 0; round < 3; round++) {
    globalThis.gc();
    await turn();
  }
}

/** The bytes of JavaScript heap and array buffers that are in use. Wasm memory is not counted. */
export async function liveBytes(): Promise<number> {
  await collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Holds what is being weighed, so that it cannot be collected early. */
const weighed: unknown[] = [];

/** The bytes that the result of `build` keeps alive. */
export async function bytesKeptBy(build: () => unknown): Promise<number> {
  const before = await liveBytes();
  weighed.push(build());
  return (await liveBytes()) - before;
}

/** Throws unless every contender's digest of its answers is the same. */
export function checkAgreement(load: string, digests: Record<string, number>): void {
  if (new Set(Object.values(digests)).size === 1) return;
  throw new Error(`${load}: the contenders disagree: ${JSON.stringify(digests)}`);
}

/** Races `tasks` that each give a digest of their answers, once those have proved to agree. */
export function raceAgreeing(
  load: string,
  tasks: Record<string, () => number>,
  events: number,
): Record<string, number> {
  checkAgreement(
    load,
    mapValues(tasks, (task) => task()),
  );
  return race(tasks, { events, rounds: 12 });
}

/** A copy of a module for one contender, so that each call in it only ever meets one class. */
export function privateCopy<Module>(module: URL, contender: string): Promise<Module> {
  return import(`${module.href}?${contender}`);
}
