import { range } from "../support/paths.ts";
import { active, extensions, step } from "../support/queue.ts";
import {
  collect,
  heapBytes,
  linearBytes,
  liveBytes,
  load,
  main,
  memories,
  usedBytes,
} from "./harness.ts";

await main({
  /** Raw activations over 10,000 paths, of which the first twentieth warm up. */
  async storm(entry, growthFactor, total) {
    const { Activations } = await load(entry);
    const queue = new Activations({ growthFactor: Number(growthFactor) });
    const paths = range(10_000, (i) => [i % 100, 1, Math.floor(i / 100)]);
    const rain = (count) => {
      for (let i = 0; i < count; i++) queue.activate(paths[i % paths.length]);
    };
    rain(total / 20);
    const before = await liveBytes();
    const { rss } = process.memoryUsage();
    rain(total - total / 20);
    const growth = (await liveBytes()) - before;
    const rssGrowth = process.memoryUsage().rss - rss;
    const { bytes } = queue.stats();
    queue.advance();
    return { bytes, growth, rssGrowth, active: queue.stats().active };
  },

  async crowd(count) {
    const { Activations } = await load("wasm");
    const queues = range(Number(count), () => new Activations());
    const emptyBytes = linearBytes();
    queues.forEach((queue, i) => queue.activate([i, 1]));
    const right = queues.filter(
      (queue, i) => queue.backend === "wasm" && step(queue).join() === `${i},1`,
    );
    return { right: right.length, memories: memories.length, emptyBytes, bytes: linearBytes() };
  },

  /** The size of linear memory after each generation of queues. */
  async generations(ending, count) {
    const { Activations } = await load("wasm");
    const live = (size) => {
      const queue = new Activations();
      for (let i = 0; i < size; i++) queue.activate([i]);
      if (ending === "dispose") queue.dispose();
    };
    const sizes = [];
    for (let generation = 0; generation < count; generation++) {
      for (let i = 0; i < 300; i++) live(1000 + i * 10);
      if (ending === "drop") await collect();
      sizes.push(linearBytes());
    }
    return sizes;
  },

  /** Fills a capped linear memory several times over, with short paths and long. */
  async exhaust(kernel) {
    const { Activations } = await (kernel === "debug"
      ? import("../../build/debug/index.js")
      : load("wasm"));
    const bystander = new Activations();
    step(bystander, [[1, 2]]);
    const queue = new Activations();
    return [0, 12, 0, 12].map((depth) => {
      const stem = range(depth);
      const round = { accepted: 0, delivered: 0 };
      try {
        for (; ; round.accepted++) queue.activate([...stem, round.accepted]);
      } catch (error) {
        round.error = String(error);
      }
      queue.advance();
      queue.forExtensions(stem, (segment) => (round.delivered += segment === round.delivered));
      queue.advance();
      queue.compact();
      return { ...round, bystander: active(bystander) };
    });
  },

  /** Nests queries without end, and then asks once more. */
  async recursion() {
    const { Activations } = await load("wasm");
    const queue = new Activations();
    step(
      queue,
      range(200, (i) => [i]),
    );
    const recurse = () => queue.forExtensions([], recurse);
    try {
      return recurse();
    } catch (error) {
      return { error: String(error), afterwards: extensions(queue, []) };
    }
  },

  /** Nests queries `depth` deep, on the engine's own stack, and returns how deep they got. */
  async nesting(entry, depth) {
    const { Activations } = await load(entry);
    const queue = new Activations();
    const prefix = range(12);
    step(
      queue,
      range(200, (i) => [...prefix, i]),
    );
    let reached = 0;
    const nest = () =>
      queue.forExtensions(prefix, (segment) => segment === 0 && ++reached < depth && nest());
    nest();
    return reached;
  },

  /** What reading one table of `size` ids allocates, in a queue that holds 20 such. */
  async answer(size) {
    const { Activations } = await load("wasm");
    const queue = new Activations();
    const ids = Uint32Array.from(range(Number(size)));
    for (let table = 0; table < 20; table++) queue.activateExtensions([table], ids);
    queue.advance();
    const before = await liveBytes();
    const { length } = queue.extensions([7]);
    return { length, growth: usedBytes() - before };
  },

  /** Bytes for each timer of each kind, on a clock like `Date.now`. */
  async timerBytes(count, scopes) {
    const { Activations } = await load("pure");
    const bytes = {};
    for (const call of ["activateAfter", "activateWithin", "debounce"]) {
      const queue = new Activations({ now: () => 1.8e12 });
      const before = await liveBytes();
      for (let i = 0; i < count; i++)
        queue[call]([0, i % scopes, Math.floor(i / scopes)], 1000 + i);
      bytes[call] = ((await liveBytes()) - before) / queue.stats().timers;
      queue.dispose();
    }
    return bytes;
  },

  /** The most bytes seen while `count` timers are held, and fresh ids come and go as time-outs do. */
  async timerChurn(count, ending) {
    const { Activations } = await load("wasm");
    const held = Number(count);
    let time = 0;
    const queue = new Activations({ now: () => time });
    const before = await heapBytes();
    let peak = 0;
    for (let id = 0; id < 6 * held; id++) {
      // Every timer has a deadline of its own, which takes the most room.
      time++;
      if (ending === "fired") queue.advance();
      else if (id >= held) queue.cancelTimers([0, id - held]);
      queue.activateAfter([0, id], ending === "fired" ? held : 10 * held);
      if (id % (held >> 1) === 0) peak = Math.max(peak, (await heapBytes()) - before);
    }
    return { peak, timers: queue.stats().timers };
  },

  async oneTimerBytes() {
    const { Activations } = await load("wasm");
    const before = await heapBytes();
    const queues = range(1000, () => new Activations());
    for (const queue of queues) queue.debounce([7], 3_600_000);
    return ((await heapBytes()) - before) / queues.length;
  },

  /** What is left of many timers that have gone, in each way. Only `fired` ever takes a step. */
  async staleTimers(count) {
    const { Activations } = await load("wasm");
    const setAll = (queue) => range(Number(count), (i) => queue.debounce([1, i], 10 + i));
    const ways = {
      cancelledTogether: (queue) => (setAll(queue), queue.cancelTimers([1])),
      cancelledInTurn: (queue) => setAll(queue).forEach((_, i) => queue.cancelTimers([1, i])),
      fired: (queue, clock) => (
        setAll(queue),
        (clock.time = 1e8),
        queue.advance(),
        queue.advance()
      ),
      broughtForward: (queue) => range(Number(count), (i) => queue.activateWithin([1], 1e8 - i)),
      replaced(queue) {
        const handle = queue.activator([1]);
        for (let i = 0; i < count; i++) {
          for (const ms of [1e7 - i, 1e8 - i]) handle.activateAfter(ms);
          handle.cancelTimers();
        }
      },
    };
    const left = {};
    for (const [name, go] of Object.entries(ways)) {
      const clock = { time: 0 };
      const queue = new Activations({ now: () => clock.time });
      queue.activateAfter([0], 1e9);
      const before = await heapBytes();
      go(queue, clock);
      left[name] = (await heapBytes()) - before;
      queue.dispose();
    }
    return left;
  },

  /** Distinct paths out of order, which would not fit a small heap as plain arrays. */
  async distinct(count) {
    const { Activations } = await load("pure");
    const queue = new Activations();
    for (let i = 0; i < count; i++) queue.activate([(i * 7919) % count]);
    queue.advance();
    let inOrder = 0;
    queue.forExtensions([], (segment) => (inOrder += segment === inOrder));
    return inOrder;
  },

  /** What a large batch, over 1,000 operators, allocates. Nothing is collected meanwhile. */
  async hugeBatch(entry, kind, count) {
    const { Activations } = await load(entry);
    const queue = new Activations();
    const typed = new Int32Array(Number(count)).map((_, i) => ((i * 7919) % 1000) * 40_000);
    const segments = kind === "plain" ? Array.from(typed) : typed;
    const before = await liveBytes();
    queue.activateExtensions([3], segments);
    const growth = usedBytes() - before;
    queue.advance();
    const sent = Math.min(typed.length, segments.length);
    return { growth, sent, active: queue.stats().active };
  },

  /** Fills one store with the longest paths, and returns the refusal. */
  async gibibyte() {
    const { Activations } = await load("wasm");
    const queue = new Activations({ maxBytes: Infinity, growthFactor: Infinity });
    const path = new Uint32Array(256).fill(2 ** 31);
    try {
      for (path[0] = 0; ; path[0]++) queue.activate(path);
    } catch (error) {
      return String(error);
    }
  },

  /** Nothing but a park's timeout holds the process. */
  async timeout() {
    const { Activations } = await load("wasm");
    await new Activations().park({ timeout: 50 });
    return "woke";
  },

  async collectedToken() {
    const { Activations, ActivateOnDrop } = await load("wasm");
    const queue = new Activations();
    const token = new WeakRef(new ActivateOnDrop(1, queue.activator([1])));
    await collect();
    return { collected: token.deref() === undefined, hasPending: queue.hasPending };
  },
});
