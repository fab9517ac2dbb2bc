import assert from "node:assert/strict";
import { inspect } from "node:util";
import { getHeapStatistics } from "node:v8";
import { Scheduler } from "activation-queue/scheduler";
import { SyncActivations, SyncActivator } from "activation-queue/threads";
import { range } from "../support/paths.ts";
import { collect, heapBytes, load, main } from "./harness.ts";

const nothing = () => {};

async function create(options) {
  const { Activations } = await load("wasm");
  return new Scheduler(new Activations(), options);
}

/** Leaves `scheduler` in the midst of a step, with an operator still to run in it. */
async function interruptStep(scheduler) {
  const controller = new AbortController();
  scheduler.operator(() => {
    controller.abort();
    for (const end = performance.now() + 6; performance.now() < end;);
  });
  const waiting = scheduler.operator(nothing, { rank: 1 });
  await scheduler.run({ splitSteps: true, signal: controller.signal });
  if (!scheduler.pending().includes(waiting)) throw new Error("the step was not split");
  return waiting;
}

/** Each returns what to do before every step. */
const LOADS = {
  fewAsked: (scheduler) => askAll(range(10, () => scheduler.operator(nothing))),
  manyRanked: (scheduler) =>
    askAll(range(100, (i) => scheduler.operator(nothing, { rank: (i * 7919) % 1000 })).reverse()),
  deepScopes(scheduler) {
    const scope = range(12, nothing).reduce((parent) => parent.scope(), scheduler);
    return askAll(range(10, () => scope.operator(nothing)));
  },
  rankedChain(scheduler) {
    const chain = range(20, (i) => scheduler.operator(() => chain[i + 1]?.activate(), { rank: i }));
    return askAll([chain[0], chain[10]]);
  },
  rawPaths(scheduler, queue) {
    const scope = scheduler.scope();
    const paths = range(10, () => [...scope.operator(nothing).path]).reverse();
    return askAll(paths.map((path) => ({ activate: () => queue.activate(path) })));
  },
  timers(scheduler, _, clock) {
    range(10, (i) => scheduler.operator((self) => self.activateAfter(1 + i)));
    return () => void clock.time++;
  },
  feedback(scheduler) {
    scheduler.operator((self) => self.activate());
    return nothing;
  },
};

const askAll = (operators) => () => {
  for (let i = 0; i < operators.length; i++) operators[i].activate();
};

const weakly = (make) => make().map((each) => new WeakRef(each));

function allocatedByStep(scheduler, prepare, steps, roundCount) {
  const takeSteps = () => {
    for (let i = 0; i < steps; i++) {
      prepare();
      scheduler.step();
    }
  };
  // Early rounds also pay for compiling. Allocation by the steps would show in every round.
  const rounds = range(Number(roundCount), () => {
    const before = getHeapStatistics().used_heap_size;
    takeSteps();
    return getHeapStatistics().used_heap_size - before;
  });
  // A fall means that garbage was collected, and says nothing.
  return Math.min(...rounds.filter((bytes) => bytes >= 0), 1e9) / steps;
}

await main({
  async operatorBytes() {
    const scheduler = await create();
    const before = await heapBytes();
    const scopes = range(100, () => scheduler.scope());
    for (let i = 0; i < 200_000; i++) scopes[i % 100].operator(nothing);
    scheduler.step();
    const bytes = (await heapBytes()) - before;
    scheduler.dispose();
    return bytes / 200_000;
  },

  async captures() {
    const references = [];
    const capturing = () => {
      const captured = {};
      references.push(new WeakRef(captured));
      return () => captured;
    };
    const alive = async () => (await collect(), references.filter((each) => each.deref()).length);
    const scheduler = await create({ onRun: capturing(), onError: capturing() });
    const scope = scheduler.scope({ onDispose: capturing() });
    const operator = scope.operator(capturing(), { onDispose: capturing() });
    scheduler.step();
    operator.activate();
    const before = await alive();
    scheduler.dispose();
    const after = await alive();
    return { before, after, disposed: [scheduler, scope, operator].map((each) => each.disposed) };
  },

  async allocation(entry, roundCount) {
    const { Activations } = await load(entry);
    const bytesPerStep = {};
    for (const [name, build] of Object.entries(LOADS)) {
      const clock = { time: 0 };
      const queue = new Activations({ now: () => clock.time });
      const scheduler = new Scheduler(queue);
      bytesPerStep[name] = allocatedByStep(
        scheduler,
        build(scheduler, queue, clock),
        10_000,
        roundCount,
      );
    }
    return bytesPerStep;
  },

  /** Bytes for each operator that a thread wakes. Each batch of them takes a few objects. */
  async threadAllocation(entry) {
    const queue = new (await load(entry)).Activations();
    const scheduler = new Scheduler(queue);
    const operators = range(2000, () => scheduler.operator(nothing));
    const ids = Uint32Array.from(operators.keys());
    const sender = new SyncActivator(
      new SyncActivations(queue).share([], { extensions: ids.length }).handle,
    );
    return allocatedByStep(scheduler, () => sender.activateExtensions(ids), 100, 5) / ids.length;
  },

  async disposeFromBothEnds(count) {
    const scheduler = await create();
    const before = await heapBytes();
    let operators = range(Number(count), () => scheduler.operator(nothing, { activate: false }));
    for (let i = 0; i < count / 2; i++) operators[i].dispose();
    for (let i = count - 1; i >= count / 2; i--) operators[i].dispose();
    operators = undefined;
    const left = (await heapBytes()) - before;
    scheduler.dispose();
    return left;
  },

  /** How many of 200 things that a program has let go are still alive, in each way. */
  async keptAlive() {
    const { Activations } = await load("wasm");
    const inScope = (scheduler, run, use) => {
      const scope = scheduler.scope();
      const operators = range(200, () => scope.operator(() => run(scope), { activate: false }));
      use(operators);
      scope.dispose();
      return operators;
    };
    const runAll = (scheduler) => (operators) => (askAll(operators)(), scheduler.step());
    const ways = {
      ran: (scheduler) => inScope(scheduler, nothing, runAll(scheduler)),
      asked: (scheduler) => inScope(scheduler, nothing, (operators) => askAll(operators)()),
      askedBesideRawPath: (scheduler, queue) =>
        inScope(scheduler, nothing, (operators) => (askAll(operators)(), queue.activate([0]))),
      moved(scheduler) {
        const scope = scheduler.scope();
        const operators = range(200, () => scope.operator(nothing, { rank: 2 }));
        scheduler.operator(nothing, { rank: 1 });
        scope.operator(() => {
          for (const each of operators) each.rank = 3;
          scope.dispose();
        });
        scheduler.step();
        return operators;
      },
      waiting: (scheduler) => inScope(scheduler, (scope) => scope.dispose(), runAll(scheduler)),
      refusedTimer: (scheduler) =>
        inScope(scheduler, nothing, (operators) => {
          for (const each of operators) assert.throws(() => each.debounce(5), /maxTimers/);
        }),
      activators: (_, queue) =>
        range(200, (i) => queue.activator([9, i])).map((each) => (each.debounce(1e6), each)),
    };
    const alive = {};
    for (const [name, go] of Object.entries(ways)) {
      const queue = new Activations({ maxTimers: 500 });
      const scheduler = new Scheduler(queue);
      range(500, () => scheduler.operator(nothing, { activate: false }));
      range(500, (i) => queue.debounce([9, i], 1e6));
      const references = weakly(() => go(scheduler, queue));
      scheduler.step();
      await collect();
      alive[name] = references.filter((each) => each.deref()).length;
      scheduler.dispose();
    }
    return alive;
  },

  async logging() {
    const scheduler = await create();
    inspect(scheduler);
    for (let i = 0; i < 100_000; i++) scheduler.operator(nothing);
    const before = await heapBytes();
    const text = inspect(scheduler);
    JSON.stringify(scheduler.pending());
    const growth = (await heapBytes()) - before;
    scheduler.dispose();
    return { text, growth };
  },

  async comeAndGo(mode, total) {
    const scheduler = await create(mode === "watched" ? { onRun: nothing } : {});
    const scope = scheduler.scope();
    const waiting = mode === "in a split step" ? await interruptStep(scheduler) : undefined;
    const window = range(100, () => scope.operator(nothing));
    const cycle = (count) => {
      for (let i = 0; i < count; i++) {
        window[i % 100].dispose();
        window[i % 100] = scope.operator(nothing);
        if (i % 10 === 0 && (mode === "stepping" || mode === "watched")) scheduler.step();
      }
    };
    cycle(50_000);
    const before = await heapBytes();
    cycle(Number(total));
    const growth = (await heapBytes()) - before;
    waiting?.dispose();
    scheduler.dispose();
    return growth;
  },

  async release(mode) {
    const scheduler = await create(mode === "watched" ? { onRun: nothing } : {});
    const before = await heapBytes();
    const graph = scheduler.scope();
    for (let i = 0; i < 200_000; i++) graph.operator((self) => self.activate(), { rank: 1 });
    const waiting = mode === "in a split step" ? await interruptStep(scheduler) : undefined;
    if (mode === "stepping" || mode === "watched") range(2, () => scheduler.step());
    const held = (await heapBytes()) - before;
    graph.dispose();
    waiting?.dispose();
    const left = (await heapBytes()) - before;
    scheduler.dispose();
    return { held, left };
  },
});
