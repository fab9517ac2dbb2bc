// The queue's sort, timers and waiters, and the targets of an `AckActivator`.

import { AckActivator, Activations } from "activation-queue";
import { range } from "../collections.ts";
import { nsEach } from "../measure.ts";
import { scatter } from "../random.ts";
import type { Probe } from "./probe.ts";

/** Further off than any probe's clock gets. */
const DISTANT_MS = 1e9;

/** A probe on a queue whose clock ticks a millisecond after each operation. */
function ticking(
  operation: string,
  fill: (queue: Activations, index: number) => void,
  operate: (queue: Activations, size: number, index: number) => void,
): Probe {
  return {
    operation,
    size: 10_000,
    prepare(size, count) {
      let time = 0;
      const queue = new Activations({ now: () => time });
      for (let index = 1; index <= size; index++) fill(queue, index);
      return () =>
        nsEach(count, (index) => {
          operate(queue, size, index);
          time++;
          queue.advance();
        });
    },
  };
}

const idleSibling = (queue: Activations, index: number): void =>
  queue.activateWithin([0, index], DISTANT_MS + index);

/** A probe on steps of distinct paths, in an order or of a shape that could defeat a sort. */
function sorting(operation: string, pathOf: (index: number) => number[]): Probe {
  return {
    operation,
    size: 100_000,
    prepare: (size, count) => () =>
      nsEach(count / size, () => {
        const queue = new Activations();
        for (let index = 0; index < size; index++) queue.activate(pathOf(index));
        queue.advance();
        queue.dispose();
      }) / size,
  };
}

export const QUEUE_PROBES: Record<string, Probe> = {
  descending: sorting("a path is sorted, among others that descend", (index) => [
    1023 - (index >> 10),
    1023 - (index & 1023),
  ]),

  "one-long-path": sorting("a short path is sorted, beside one of 256 segments", (index) =>
    index === 500 ? range(256) : [scatter(index) >>> 2],
  ),

  activateWithin: ticking("`activateWithin` fires, among idle timers", idleSibling, (queue) =>
    queue.activateWithin([0, 0], 1),
  ),

  activateAfter: ticking(
    "`activateAfter` fires, among deadlines on its path",
    (queue, index) => queue.activateAfter([0, 0], index),
    (queue, size) => queue.activateAfter([0, 0], size + 1),
  ),

  debounce: ticking(
    "`debounce` moves the earliest deadline, among others",
    (queue, index) => queue.debounce([0, index], DISTANT_MS),
    (queue, size, index) => queue.debounce([0, 1 + (index % size)], DISTANT_MS),
  ),

  cancelTimers: ticking("a timer is set and cancelled, among idle timers", idleSibling, (queue) => {
    queue.activateAfter([0, 0], 5);
    queue.cancelTimers([0, 0]);
  }),

  park: {
    operation: "`park` is called and aborted, among parked callers",
    size: 2000,
    prepare(size, count) {
      const queue = new Activations();
      for (let i = 0; i < size; i++) void queue.park();
      return () =>
        nsEach(count, () => {
          const controller = new AbortController();
          void queue.park({ signal: controller.signal });
          // With no reason given, most of the time would go on making a DOMException.
          controller.abort("done");
        });
    },
  },

  register: {
    operation: "an `AckActivator` gains and loses a target, among others",
    size: 10_000,
    prepare(size, count) {
      const queue = new Activations();
      const ack = new AckActivator();
      for (let i = 1; i <= size; i++) ack.register(queue.activator([i]));
      const target = queue.activator([0]);
      return () => nsEach(count, () => ack.register(target)());
    },
  },
};
