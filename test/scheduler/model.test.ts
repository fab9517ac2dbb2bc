// Random programs, each run on a scheduler and on the plain model side by side.

import assert from "node:assert/strict";
import { Scheduler } from "activation-queue/scheduler";
import { describe, expect, test } from "vitest";
import { builds } from "../support/builds.ts";
import { extensionsIn } from "../support/paths.ts";
import { active, extensions } from "../support/queue.ts";
import { seeded } from "../support/random.ts";
import { sized } from "../support/sizes.ts";
import { SchedulerModel } from "./plain-model.ts";

/**
 * `skip` is how many segments a new scope uses up first, and `depth` how deep the first scope lies.
 * `ranks` is their number, or a list of them. Busy `hooks` dispose, activate and throw.
 * A full queue puts off due timers as it sees fit, so those programs set none.
 */
const PROGRAMS = [
  { shape: "a few operators", operators: 6, ranks: 3 },
  { shape: "handles alone", operators: 80, ranks: 4, paths: false, timers: false },
  { shape: "no ranks", operators: 80, ranks: 1 },
  { shape: "widely spread ranks", operators: 80, ranks: 2 ** 20 + 1 },
  { shape: "ranks at both ends", operators: 80, ranks: [0, 1, 2 ** 23, 2 ** 31 - 2, 2 ** 31 - 1] },
  { shape: "a few at the highest ranks", operators: 8, ranks: [2 ** 31 - 2, 2 ** 31 - 1] },
  { shape: "a few far apart", operators: 8, ranks: [0, 2 ** 23 - 1, 2 ** 23, 2 ** 31 - 1] },
  { shape: "busy hooks", operators: 50, ranks: 3, hooks: true },
  { shape: "busy hooks and handles", operators: 20, ranks: 2, hooks: true, paths: false },
  { shape: "long paths", operators: 50, ranks: 3, depth: 9, skip: 125 },
  {
    shape: "long paths and handles",
    operators: 50,
    ranks: 3,
    depth: 9,
    paths: false,
    timers: false,
  },
  { shape: "a full queue", operators: 40, ranks: 3, maxBytes: 320, timers: false },
];
const SEEDS = sized(4, 30);
const STEPS = 50;

class Trial {
  seen = { runs: 0, refusals: 0, widestStep: 0 };
  #model = new SchedulerModel();
  #operators = [];
  #scopes = [this.#model.root];
  /** The nodes whose hooks the model says are still to come, in order. */
  #owedHooks = [];
  #inHook = false;
  #thrownByHooks = [];
  #reported = [];
  #by;
  #program;
  #below;
  #queue;
  #scheduler;

  constructor(Activations, program, seed) {
    const { maxBytes, depth = 0, operators } = program;
    this.#program = program;
    this.#below = seeded(seed);
    this.#queue = new Activations({ maxBytes, minThreshold: 16, now: () => this.#model.time });
    const onRun = (operator, { by }) => {
      assert.equal(operator, this.#model.running.handle);
      assert.equal(by, this.#by?.handle);
    };
    // A step takes another route when nobody is watching, so only half of the seeds watch.
    this.#scheduler = new Scheduler(this.#queue, {
      onRun: seed % 2 ? onRun : undefined,
      onError: (error, operator) => {
        if (error !== operator) throw error;
        this.#reported.push(error);
      },
      maxRank: this.#maxRank,
    });
    this.#model.root.handle = this.#scheduler;
    for (let i = 0; i < depth; i++) this.#addScope(this.#scopes.at(-1));
    for (let i = 0; i < 4; i++) this.#addScope(this.#pick(this.#scopes));
    for (let i = 0; i < operators; i++) this.#attempt(() => this.#addOperator());
  }

  get #maxRank() {
    const { ranks } = this.#program;
    return ranks.at?.(-1) ?? ranks - 1;
  }

  /** `idle` must wait while a run is owed. Without raw paths, it must wait for nothing else. */
  async checkIdle() {
    const isIdle = await this.#scheduler.idle({ signal: AbortSignal.abort() });
    if (this.#model.owesRun) assert.equal(isIdle, false);
    else if (this.#program.paths === false) assert.equal(isIdle, true);
  }

  prepare() {
    const model = this.#model;
    const burst = this.#below(4) === 0 ? this.#program.operators : 0;
    for (let i = 0; i < burst; i++) this.#attempt(() => this.#activate());
    this.#act(this.#below(8));
    model.time += this.#below(3);
    this.#compare();
  }

  step() {
    const model = this.#model;
    model.beginStep();
    const before = this.seen.runs;
    assert.equal(this.#scheduler.step(), this.seen.runs - before);
    model.beginRun();
    assert.equal(model.running?.path, undefined, "an operator missed its turn");
    this.#compare();
    this.seen.widestStep = Math.max(this.seen.widestStep, model.activePaths.length);
  }

  #run(handle) {
    this.seen.runs++;
    this.#by = this.#model.beginRun();
    assert.deepEqual(handle.path, this.#model.running?.path);
    this.#act(this.#below(3));
    if (this.#below(12) === 0) this.#compare();
  }

  #pick(items) {
    return items[this.#below(items.length)];
  }

  #pickRank() {
    const { ranks } = this.#program;
    return Array.isArray(ranks) ? this.#pick(ranks) : this.#below(ranks);
  }

  /** Often the running one, now and then a disposed one. */
  #target() {
    const { running } = this.#model;
    if (running && this.#below(5) === 0) return running;
    if (this.#below(50) === 0) {
      const live = this.#operators.filter(({ disposed }) => !disposed);
      if (live.length > 0) this.#operators = live;
    }
    return this.#pick(this.#operators);
  }

  #act(count) {
    const { paths = true, timers = true, operators } = this.#program;
    for (let i = 0; i < count; i++) {
      const draw = this.#below(100);
      this.#attempt(() => {
        if (draw < 38) this.#activate();
        else if (draw < 66) this.#setRank();
        else if (draw < 74 && paths) this.#activatePath();
        else if (draw < 86 && timers) this.#setTimer();
        else if (draw < 86) this.#setRank();
        else if (draw < 87) this.#addScope(this.#pick(this.#scopes));
        else if (draw < 88 && this.#below(3) === 0) this.#dispose(this.#scopes.at(-1));
        else if (draw < 93 || this.#operators.length > 2 * operators) this.#dispose(this.#target());
        else this.#addOperator();
      });
    }
  }

  /** Each action calls the scheduler first, so one that is refused leaves the model as it was. */
  #attempt(action) {
    try {
      action();
    } catch (error) {
      if (error.name !== "CapacityError" || !this.#program.maxBytes) throw error;
      assert.ok(this.#model.hasPending, "an empty queue refused");
      this.seen.refusals++;
    }
  }

  #addScope(parent) {
    const handle = parent.handle.scope({ onDispose: () => this.#hook(handle) });
    const scope = Object.assign(this.#model.add(parent), { handle });
    for (let i = 0; i < (this.#program.skip ?? 0); i++) handle.scope().dispose();
    scope.created = this.#program.skip ?? 0;
    this.#scopes.push(scope);
  }

  #addOperator() {
    const scope = this.#pick(this.#scopes);
    const rank = this.#pickRank();
    const joinStep = this.#below(2) === 0;
    const activate = this.#below(4) > 0;
    const onDispose = () => this.#hook(handle);
    const handle = scope.handle.operator((self) => this.#run(self), {
      rank,
      activate,
      joinStep,
      onDispose,
    });
    const operator = Object.assign(this.#model.add(scope, rank, joinStep), { handle });
    if (activate) this.#model.activate(operator);
    this.#operators.push(operator);
  }

  #activate() {
    const operator = this.#target();
    operator.handle.activate();
    this.#model.activate(operator);
  }

  #setRank() {
    const [operator, rank] = [this.#target(), this.#pickRank()];
    if (this.#below(20) === 0)
      assert.throws(() => (operator.handle.rank = this.#maxRank + 1), RangeError);
    operator.handle.rank = rank;
    this.#model.setRank(operator, rank);
  }

  #activatePath() {
    const { path } = this.#target();
    const chosen = this.#pick([path, path, path, path.slice(0, -1), [...path, 0], [2 ** 32 - 1]]);
    this.#queue.activate(chosen);
    this.#model.activatePath(chosen);
  }

  #setTimer() {
    const [operator, ms] = [this.#target(), this.#below(6)];
    const call = this.#pick(["activateAfter", "activateWithin", "debounce", "cancelTimers"]);
    operator.handle[call](ms);
    if (call === "cancelTimers") this.#model.cancelTimers(operator);
    else this.#model.setTimer(call, operator, ms);
  }

  #dispose(node) {
    if (node === this.#model.root) return;
    this.#owedHooks.push(...this.#model.dispose(node));
    this.#scopes = this.#scopes.filter(({ disposed }) => !disposed);
    if (this.#inHook) return node.handle.dispose();
    let thrown = [];
    try {
      node.handle.dispose();
    } catch (error) {
      thrown = error instanceof AggregateError ? error.errors : [error];
    }
    // A hook throws its own node. An operator's goes to onError, and a scope's out of dispose().
    for (const error of thrown) if (error instanceof Error) throw error;
    const planned = this.#thrownByHooks.splice(0);
    assert.deepEqual(pathsOf(thrown), pathsOf(planned.filter((each) => !("rank" in each))));
    assert.deepEqual(
      pathsOf(this.#reported.splice(0)),
      pathsOf(planned.filter((each) => "rank" in each)),
    );
    assert.deepEqual(this.#owedHooks, []);
  }

  #hook(handle) {
    assert.deepEqual([this.#inHook, handle.path], [false, this.#owedHooks.shift()?.path]);
    if (!this.#program.hooks) return;
    this.#inHook = true;
    if (this.#below(4) === 0)
      this.#dispose(this.#below(8) ? this.#target() : this.#pick(this.#scopes));
    this.#act(this.#below(2));
    if (this.#below(2) === 0) this.#addOperator();
    this.#inHook = false;
    if (this.#below(4) > 0) return;
    this.#thrownByHooks.push(handle);
    throw handle;
  }

  #compare() {
    const [model, queue, scheduler] = [this.#model, this.#queue, this.#scheduler];
    assert.equal(scheduler.current, model.running?.handle);
    assert.deepEqual(pathsOf(scheduler.pending()), pathsOf(model.pending()));
    assert.equal(queue.hasPending, model.hasPending);

    const { handle, path, rank, disposed } = this.#target();
    assert.deepEqual([handle.path, handle.rank, handle.disposed], [path, rank, disposed]);
    assert.equal(scheduler.find(path), disposed ? undefined : handle);

    if (this.#below(8) === 0) {
      queue.compact();
      assert.equal(queue.stats().pending, model.pendingPaths.size);
    }
    const stats = queue.stats();
    assert.deepEqual([stats.active, stats.timers], [model.activePaths.length, model.timers.length]);
    assert.ok(stats.pending >= model.pendingPaths.size && stats.pending <= stats.threshold);
    // A query may sort the store, so most steps go without one.
    if (this.#below(3) > 0) return;
    const prefix = this.#pick(this.#scopes).path;
    assert.deepEqual(extensions(queue, prefix), extensionsIn(model.activePaths, prefix));
    assert.deepEqual(active(queue), model.activePaths);
  }
}

const pathsOf = (nodes) => nodes.map(({ path }) => path);

describe.each(builds)("$name", ({ Activations }) => {
  test.each(PROGRAMS)("random programs with $shape do what the model does", async (program) => {
    const seen = [];
    for (let seed = 0; seed < SEEDS; seed++) {
      const trial = new Trial(Activations, program, seed);
      for (let step = 0; step < STEPS; step++) {
        try {
          trial.prepare();
          await trial.checkIdle();
          trial.step();
        } catch (error) {
          // After a first difference in a step, the rest follow from it.
          const { message } = error.errors?.[0] ?? error;
          throw new Error(`seed ${seed}, step ${step}: ${message}`, { cause: error });
        }
      }
      seen.push(trial.seen);
    }
    const most = (count) => Math.max(...seen.map((each) => each[count]));
    expect(most("runs")).toBeGreaterThan(STEPS);
    expect(most("refusals") > 0).toBe(program.maxBytes !== undefined);
    // A step of more than 24 operators is sorted by radix.
    if (program.operators >= 50) expect(most("widestStep")).toBeGreaterThan(24);
  });
});
