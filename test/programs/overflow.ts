// An operator that calls the library with almost no stack left. Each scenario holds work that belongs
// to others, and returns the starting depths at which any of it went wrong.

import { isDeepStrictEqual } from "node:util";
import { Scheduler } from "activation-queue/scheduler";
import { range, sortedDistinct } from "../support/paths.ts";
import { active, fill, onClock } from "../support/queue.ts";
import { load, main } from "./harness.ts";

/** Each way calls `call(level)` until the stack ends, or once it has. */
const WAYS = {
  descending: function descend(call, level = 0) {
    call(level);
    descend(call, level + 1);
  },
  /** Tries again at each level on the way out, so the first attempts meet code that has never run. */
  unwinding(call) {
    let done = 0;
    const recurse = () => {
      try {
        recurse();
      } catch {
        for (; done < 150; done++) call(done);
      }
    };
    recurse();
  },
};

const LONG_PATH = range(255, () => 2 ** 31);

/** Each sets a scene, and returns what the operator calls and whether the others' work is whole. */
const SCENES = {
  sweeps({ queue, scheduler, clock }) {
    const ran = new Set();
    const others = range(20, (i) => scheduler.operator(() => ran.add(i), { activate: false }));
    for (const other of others) other.activateAfter(10);
    const call = (level) => (queue.debounce([90, level], 5), queue.cancelTimers([90, level]));
    return [call, () => ((clock.time = 10), scheduler.step(), ran.size === others.length)];
  },

  refiling({ queue, scheduler, clock }) {
    const paths = range(20, (i) => [90, i]);
    const call = (level) => {
      queue.debounce(paths[level % paths.length], 1 + level);
      queue.pendingIn();
    };
    for (const path of paths) queue.debounce(path, 1);
    const isWhole = () => {
      clock.time = 1e6;
      scheduler.step();
      return isDeepStrictEqual(active(queue), paths) && queue.stats().timers === 0;
    };
    return [call, isWhole];
  },

  keys: (world) => storeScene(world, (level) => [90, (level * 7919) % 5003]),
  records: (world) => storeScene(world, (level) => [90, ...range(12), (level * 7919) % 5003]),
  handles: (world) =>
    storeScene(
      world,
      (level) => [90, ...range(12), level % 97],
      (path) => world.queue.activator(path).activate(),
    ),
  batches: (world) =>
    storeScene(
      world,
      (level) => [90, ...range(level % 7), 2 ** 31 + (level % 97)],
      (path) => world.queue.activateExtensions(path.slice(0, -1), Array(40).fill(path.at(-1))),
    ),

  /** Pieces come for the first time, under prefixes that make their sort recurse. */
  pieces({ queue, scheduler }) {
    const prefixes = range(60, (depth) => [90, ...range(depth, () => 2 ** 27), 1]);
    const paths = prefixes.flatMap((prefix) => range(80, (id) => [...prefix, id]));
    const ids = range(80, (id) => 79 - id);
    const call = (level) => {
      if (level % 50 > 0) return;
      for (const prefix of prefixes) queue.activateExtensions(prefix, ids);
      queue.compact();
    };
    const expected = sortedDistinct(paths).join(" ");
    return [call, () => (call(0), scheduler.step(), active(queue).join(" ") === expected)];
  },

  /** Each resize takes the thread's blocks across the size at which they get their first ballast. */
  ballast(world) {
    const filler = new world.queue.constructor({ maxBytes: 2 ** 26 - 4096 });
    fill(filler, (index) => [index, ...LONG_PATH]);
    const [call, isWhole] = SCENES.keys(world);
    return [call, () => (filler.dispose(), isWhole())];
  },

  hooks({ queue, scheduler }) {
    let hooks = 0;
    const doomed = range(150, () =>
      scheduler.operator(() => {}, { activate: false, onDispose: () => hooks++ }),
    );
    for (const operator of doomed) operator.activateAfter(10);
    const isWhole = () => {
      const live = doomed.filter((operator) => !operator.disposed).length;
      return hooks === doomed.length - live && queue.stats().timers === live;
    };
    return [(level) => doomed[level % doomed.length].dispose(), isWhole];
  },

  disposal({ queue, scheduler, clock }) {
    const log = [];
    const add = (scope, name) => {
      const operator = scope.operator(() => log.push(name), { activate: false });
      operator.activateAfter(10);
      return operator;
    };
    const scopes = range(150, () => scheduler.scope());
    const doomed = scopes.flatMap((scope, i) => [
      add(scope, "doomed"),
      add(i % 2 ? scope : scope.scope(), "doomed"),
    ]);
    range(10, () => add(scheduler, "other"));
    const isWhole = () => {
      const isAllOrNothing = doomed.every((each, i) => each.disposed === scopes[i >> 1].disposed);
      for (const scope of scopes) scope.dispose();
      clock.time = 10;
      scheduler.step();
      return isAllOrNothing && log.join() === range(10, () => "other").join() && !queue.hasPending;
    };
    return [(level) => scopes[level % scopes.length].dispose(), isWhole];
  },

  joining({ scheduler }) {
    const log = [];
    const others = range(3000, (i) => scheduler.operator(() => log.push(i), { activate: false }));
    const asked = new Set();
    const call = (level) => {
      const index = (level * 7919) % others.length;
      others[index].activate();
      asked.add(index);
      if (level % 3 === 0) others[index].rank = level % 7;
    };
    const isWhole = () => {
      const ran = new Set(log);
      return ran.size === log.length && [...asked].every((index) => ran.has(index));
    };
    return [call, isWhole];
  },
};

/** What was accepted must be delivered. A call that threw may have stored its path, but no other. */
function storeScene({ queue, scheduler }, pathAt, send = (path) => queue.activate(path)) {
  const paths = range(20_000, pathAt);
  let offered = 0;
  let accepted = 0;
  const call = (level) => {
    offered = level + 1;
    send(paths[level]);
    accepted = offered;
  };
  const isWhole = () => {
    scheduler.step();
    const delivered = active(queue).join(" ");
    return [accepted, offered].some(
      (end) => sortedDistinct(paths.slice(0, end)).join(" ") === delivered,
    );
  };
  return [call, isWhole];
}

/** Makes the plainest change of each kind so often that its check of the stack becomes the quick one. */
function warmUp(Activations) {
  for (let round = 0; round < 300; round++) {
    const queue = new Activations();
    const scheduler = new Scheduler(queue);
    scheduler.scope().dispose();
    scheduler.operator(() => {}).dispose();
    queue.compact();
    queue.dispose();
  }
}

await main({
  async overflow(entry, scene, way, starts, warmth) {
    const { Activations } = await load(entry);
    if (warmth === "warm") warmUp(Activations);
    const wrong = range(Number(starts)).filter((start) => {
      const { queue, clock } = onClock(Activations, { minThreshold: 16 + start });
      const errors = [];
      const scheduler = new Scheduler(queue, { onError: (error) => errors.push(error.name) });
      // Spare arguments move the start of the recursion by one word each.
      const run = () => WAYS[way](call);
      scheduler.operator(() => Reflect.apply(run, undefined, range(5 * start)));
      const [call, isWhole] = SCENES[scene]({ queue, scheduler, clock });
      scheduler.step();
      const isRight = errors.join() === (way === "descending" ? "RangeError" : "") && isWhole();
      queue.dispose();
      return !isRight;
    });
    return wrong;
  },
});
