// One source wakes 100 operators in three ways: which should a program use?

import { AckActivator, Activations } from "activation-queue";
import { range } from "../../test/support/paths.ts";
import { keyed, race } from "../measure.js";

const OPERATORS = 100;
const EVENTS = 500_000;
const paths = range(OPERATORS, (id) => [0, id]);

/** Each returns a function that sends every operator `count` events, and then takes a step. */
const WAYS = {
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

export const cases = keyed([1, 10, 1000], (count) => () => {
  const queues = keyed(Object.keys(WAYS), () => new Activations());
  const tasks = keyed(Object.keys(WAYS), (way) => {
    const step = WAYS[way](queues[way], count);
    return () => {
      for (let sent = 0; sent < EVENTS; sent += count * OPERATORS) step();
    };
  });
  const { raw, handle, ack } = race(tasks, { events: EVENTS, rounds: 7 });
  const times = { "raw ns": raw.ns, "Activator ns": handle.ns, "AckActivator ns": ack.ns };
  return [
    {
      "events an operator a step": count,
      ...times,
      "raw bytes": queues.raw.stats().bytes,
      "Activator bytes": queues.handle.stats().bytes,
    },
  ];
});
