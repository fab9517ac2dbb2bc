import { describe, expect, test } from "vitest";
import { entries } from "../support/builds.ts";
import { range } from "../support/paths.ts";
import { fill, step } from "../support/queue.ts";

describe.each(entries)("$name", ({ Activations, SyncActivations, SyncActivator }) => {
  function open(maxBytes) {
    const queue = new Activations({ maxBytes });
    const inbox = new SyncActivations(queue, { transport: "shared-memory" });
    return { queue, local: (...args) => new SyncActivator(inbox.share(...args).handle) };
  }

  test("a backlog never locks out activate, and is itself served", () => {
    const { queue, local } = open(1024);
    const activators = range(100, (i) => local([2, i]));
    const served = new Set();
    fill(queue);
    for (let round = 0; round < 1000; round++) {
      for (const activator of activators) activator.activate();
      const paths = step(queue);
      if (round > 0) expect(paths[0]).toEqual([0]);
      for (const [source, index] of paths) if (source === 2 && round < 10) served.add(index);
      queue.activate([0]);
    }
    expect(served.size).toBe(100);
  });

  test("where only one path fits, a backlog and direct calls take turns", () => {
    const { queue, local } = open(256);
    const long = (...start) => [...start, ...range(18, () => 2 ** 20)];
    for (const index of range(10)) local(long(2, index)).activate();
    const sources = range(12, () => {
      fill(queue, (index) => long(0, index));
      return step(queue).map(([source]) => source);
    });
    expect(sources).toEqual(range(12, (round) => [round % 2 === 0 ? 0 : 2]));
  });

  test("extensions that are raised at every step starve neither later ones nor other handles", () => {
    const { queue, local } = open(256);
    const [eager, quiet] = [local([2], { extensions: 300 }), local([3])];
    const served = new Set();
    quiet.activate();
    for (let round = 0; round < 400; round++) {
      eager.activateExtensions(range(300));
      fill(queue);
      for (const path of step(queue)) if (path[0] > 1) served.add(path.join());
    }
    expect(served.size).toBe(301);
  });

  /** Counts the calls by which an inbox could go over its backlog, while a small queue drains it. */
  function callsToDrain(count, raise) {
    const { queue, local } = open(256);
    raise(local, count);
    let calls = 0;
    const restorers = [
      [Atomics, ["load", "exchange", "and", "or"]],
      [Set.prototype, ["add", "has", "delete"]],
      [Object.getPrototypeOf(new Set().values()), ["next"]],
      [Object.getPrototypeOf(new Map().values()), ["next"]],
    ].flatMap(([owner, names]) =>
      names.map((name) => {
        const real = owner[name];
        owner[name] = function (...args) {
          calls++;
          return real.apply(this, args);
        };
        return () => (owner[name] = real);
      }),
    );
    let delivered = 0;
    try {
      while (queue.hasPending) delivered += step(queue).length;
    } finally {
      for (const restore of restorers) restore();
    }
    expect(delivered).toBe(count);
    return calls;
  }

  test.each([
    ["handles", (local, count) => range(count, (i) => local([i]).activate())],
    [
      "extensions",
      (local, count) => local([], { extensions: count }).activateExtensions(range(count)),
    ],
  ])(
    "draining ten times the %s through a small queue takes about ten times the calls",
    (_, raise) => {
      const [few, many] = [2000, 20_000].map((count) => callsToDrain(count, raise));
      expect(few).toBeGreaterThan(500);
      expect(many).toBeLessThan(12 * few);
    },
  );
});
