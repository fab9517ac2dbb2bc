// One source wakes 100 operators in three ways: which should a program use?

import { AckActivator, Activations } from "activation-queue";
import { keyed, mapValues, range } from "../collections.ts";
import { race } from "../measure.ts";
import type { Cases } from "../results.ts";

const OPERATORS = 100;
const EVENTS = 500_000;
const paths = range(OPERATORS, (id) => [0, id]);

/** Each returns a function that sends every operator `count` events, and then takes a step. */
const WAYS: Record<string, (queue: Activations, count: number) => () => void> = {
  raw: (queue, count) => () => {
    for (let i = 0; i < count; i++) for (const path of paths) queue.activate(path);
    queue.advance();
    queue.forExtensions([0], () => {});
  },

  handle(queue, count) {
    const handles = paths.map((path) => queue.activator(path));
    return () => {
      for (let i = 0; i < count; i++) for (const handle of handles) handle.activate();
      queue.advance();
      queue.forExtensions([0], () => {});
    };
  },

  ack(queue, count) {
    const acks = paths.map(() => new AckActivator());
    acks.forEach((ack, id) => ack.register(queue.activator(paths[id])));
    return () => {
      for (let i = 0; i < count; i++) for (const ack of acks) ack.activate();
      queue.advance();
      queue.forExtensions([0], (id) => acks[id].ack());
    };
  },
};

export const cases: Cases = keyed([1, 10, 1000], (count) => () => {
  const queues = mapValues(WAYS, () => new Activations());
  const tasks = mapValues(WAYS, (prepare, way) => {
    const step = prepare(queues[way], count);
    return () => {
      for (let sent = 0; sent < EVENTS; sent += count * OPERATORS) step();
    };
  });
  const { raw, handle, ack } = race(tasks, { events: EVENTS, rounds: 7 });
  const times = { "raw ns": raw, "Activator ns": handle, "AckActivator ns": ack };
  return [
    {
      "events an operator a step": count,
      ...times,
      "raw bytes": queues.raw.stats().bytes,
      "Activator bytes": queues.handle.stats().bytes,
    },
  ];
});
