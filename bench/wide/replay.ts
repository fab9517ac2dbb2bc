// The timed loop. Each contender gets its own copy of this module, so that its calls see one class.

import type { ActivationQueue } from "activation-queue";
import type { Load } from "./loads.ts";
import type { Visit, WideSet } from "./peers.ts";

interface Tracker {
  add(table: number, high: number, low: number): void;
  read(visit: Visit): void;
}

/** A long loop would be optimized in mid-run, and less well than a function that is called often. */
const WORDS_A_CALL = 3 * 50;

export function onQueue(queue: ActivationQueue): Tracker {
  return {
    add: (table, high, low) => queue.activate([table, high, low]),
    read(visit) {
      queue.advance();
      queue.forEachActive((path) => visit(path[1], path[2]));
    },
  };
}

export function onSets(sets: WideSet[]): Tracker {
  return {
    add: (table, high, low) => sets[table].add(high, low),
    read: (visit) => sets.forEach((set) => set.drain(visit)),
  };
}

/** Returns a function that takes the load's steps, and gives a digest of the ids that it read. */
export function replayer(tracker: Tracker, { steps }: Load): () => number {
  const digest = new Int32Array(1);
  const record: Visit = (high, low) => void (digest[0] = Math.imul(digest[0], 33) + (high ^ low));

  function handOver(words: Uint32Array, from: number): void {
    for (let at = from; at < from + WORDS_A_CALL; at += 3) {
      tracker.add(words[at], words[at + 1], words[at + 2]);
    }
  }

  return () => {
    digest[0] = 0;
    for (const words of steps) {
      for (let from = 0; from < words.length; from += WORDS_A_CALL) handOver(words, from);
      tracker.read(record);
    }
    return digest[0];
  };
}
