// Random programs of parks, clock jumps, timers, batches and thread handles, on a queue that may be
// too small for them. Such a queue chooses what waits, so this checks promises, not exact answers:
// nobody sleeps on work that the queue has seen, nothing accepted is lost, and nobody is starved.
//
// The first segment tells a path's source: 0 for direct calls, 1 for timers and 2 for threads.

import assert from "node:assert/strict";
import { Debts, STEPS_A_TURN } from "./debts.ts";
import { FakeHost } from "./fake-host.ts";
import { isSettled, letMessagesLand } from "./host.ts";
import { range } from "./paths.ts";
import { step } from "./queue.ts";
import { seeded } from "./random.ts";
import { TRANSPORTS } from "./workers.ts";

const OPERATIONS = 80;
const TIMER_CALLS = ["activateAfter", "activateWithin", "debounce"];
const WEIGHTS = {
  activate: 2,
  batch: 1,
  fill: 1,
  compact: 1,
  advance: 6,
  drain: 4,
  siege: 0.3,
  timer: 6,
  cancelTimers: 1,
  tick: 3,
  jump: 3,
  park: 8,
  abort: 1,
  look: 2,
  share: 2,
  send: 5,
  land: 3,
  closeSender: 0.5,
  revoke: 0.5,
  crash: 0.3,
  closeInbox: 0.2,
};
const DECK = Object.entries(WEIGHTS).flatMap(([name, weight]) => range(10 * weight, () => name));

class Run {
  debts = new Debts();
  timers = { name: "the timers", patience: STEPS_A_TURN };
  handles = [];
  activators = new Map();
  parks = [];
  /** How far the queue's clock has jumped ahead of the host's. */
  skew = 0;
  knownSkew = 0;
  latestReading = -Infinity;

  constructor(build, host, below) {
    Object.assign(this, { build, host, below });
    this.maxBytes = this.pick([256, 256, 400, 1024, 2 ** 20]);
    this.queue = new build.Activations({
      maxBytes: this.maxBytes,
      minThreshold: this.pick([1, 7, 4096]),
      now: () => (this.latestReading = this.time),
    });
    this.inboxes = range(2, (index) => ({
      name: `inbox ${index}`,
      patience: STEPS_A_TURN,
      handleCount: 0,
      inbox: new build.SyncActivations(this.queue, { transport: this.pick(TRANSPORTS) }),
    }));
  }

  get time() {
    return this.host.time + this.skew;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  /** Usually nothing; sometimes enough to take over half of the smallest queue. */
  padding() {
    return this.below(6) === 0 ? range(this.pick([6, 14]), () => 2 ** 20) : [];
  }

  /** Returns whether the queue took `paths` from `call`. A refused batch may get in halfway. */
  direct(paths, call) {
    try {
      call();
    } catch (error) {
      if (!(error instanceof this.build.CapacityError)) throw error;
      if (paths.length > 1) for (const path of paths) this.debts.allow(path);
      return false;
    }
    for (const path of paths) this.debts.add(path, [], { nextStep: true });
    return true;
  }

  activate(path = [0, this.below(4), ...this.padding()]) {
    if (this.below(2)) return this.direct([path], () => this.queue.activate(path));
    if (!this.activators.has(path.join()))
      this.activators.set(path.join(), this.queue.activator(path));
    return this.direct([path], () => this.activators.get(path.join()).activate());
  }

  batch() {
    const prefix = [0, 4, ...this.padding()];
    const segments = range(this.below(60), () => this.below(this.pick([50, 20_000])));
    const paths = segments.map((segment) => [...prefix, segment]);
    this.direct(paths, () => this.queue.activateExtensions(prefix, segments));
  }

  fill() {
    for (let i = 0; i < 70 && this.activate([0, 5, i]);) i++;
  }

  compact() {
    this.queue.compact();
  }

  /** Returns whether the step ran anything. */
  advance() {
    const paths = step(this.queue);
    this.debts.pay(paths, this.time);
    // Another caller's step has taken the work, and those who were parked on it must hear of that.
    if (paths.length > 0) for (const park of this.parks) park.mustWake = true;
    return paths.length > 0;
  }

  /** Steps until nothing is left, so that the next park has to wait. */
  drain() {
    while (this.advance() || this.queue.stats().pending > 0);
    const left = this.debts.dueAt(this.time).map(({ path }) => path);
    assert.deepEqual(left, [], "accepted, and never delivered");
  }

  /** Every source wants more than the queue holds, step after step. */
  async siege() {
    for (let round = 0, lockouts = 0; round < 2 * STEPS_A_TURN; round++) {
      for (let i = 0; i < 8; i++) this.timer(1);
      for (const handle of this.handles) this.send(handle);
      this.tick(1);
      await this.land();
      if (this.below(4) > 0) this.fill();
      this.advance();
      lockouts = this.activate([0]) ? 0 : lockouts + 1;
      assert.ok(lockouts < 2, "direct calls were locked out twice running");
    }
  }

  timer(ms = this.pick([0.5, 3, 10, 40, 60_000])) {
    const kind = this.below(TIMER_CALLS.length);
    const call = TIMER_CALLS[kind];
    const path = [1, kind, this.below(8), ...this.padding()];
    this.queue[call](path, ms);
    if (call === "debounce") this.debts.forgive((debt) => debt.path === path.join());
    const deadline = Math.ceil(this.time + ms);
    this.debts.add(path, [this.timers], { deadline, mayBeEarly: call === "activateWithin" });
    this.noteClockRead();
  }

  cancelTimers() {
    const prefix = [1, this.below(3), this.below(8)].slice(0, 1 + this.below(3));
    this.queue.cancelTimers(prefix);
    this.debts.forgive(({ path }) => `${path},`.startsWith(`${prefix},`));
  }

  tick(ms = this.pick([1, 2, 9, 50])) {
    this.host.pass(ms);
  }

  jump() {
    this.skew += this.pick([5, 30, 120_000]);
  }

  /** A call that has read the clock has told the queue of every jump so far. */
  noteClockRead() {
    assert.equal(this.latestReading, this.time);
    this.knownSkew = this.skew;
  }

  park() {
    const controller = new AbortController();
    const timeout = this.pick([undefined, undefined, 20]);
    const promise = this.queue.park({ signal: controller.signal, timeout });
    this.parks.push({ promise, controller, endsAt: this.host.time + (timeout ?? Infinity) });
  }

  abort() {
    const park = this.pick(this.parks);
    park?.controller.abort();
    if (park) park.mustWake = true;
  }

  look() {
    const { queue } = this;
    const hasWork = this.pick([() => queue.hasPending, () => queue.pendingIn() === 0])();
    if (this.debts.dueAt(this.time).length > 0) assert.ok(hasWork, "work is hidden");
    if (hasWork) for (const park of this.parks) park.mustWake = true;
  }

  share() {
    const owner = this.pick(this.inboxes);
    if (owner.closed || owner.handleCount === 4) return;
    owner.handleCount++;
    const path = [2, this.handles.length, ...this.padding()];
    const extensions = this.pick([0, 1, 40, 130]);
    const { handle, transfer } = owner.inbox.share(path, { extensions });
    this.handles.push({
      owner,
      path,
      extensions,
      handle,
      port: transfer[0],
      name: `handle [${path}]`,
      activator: new this.build.SyncActivator(handle),
      // A handle's path and its extensions each have a place in their inbox's line.
      get patience() {
        return STEPS_A_TURN * 2 * owner.handleCount;
      },
    });
  }

  send(handle = this.pick(this.handles)) {
    if (handle === undefined || handle.crashed) return;
    const { activator, extensions, path, port } = handle;
    const count = extensions > 0 ? this.pick([0, 1, 20]) : 0;
    const segments = range(count, () => this.below(extensions));
    let accepted;
    if (count === 0) accepted = activator.activate();
    else if (count === 1) accepted = activator.activateExtension(segments[0]);
    else accepted = activator.activateExtensions(segments);
    // The sender on a port goes on accepting until it hears that the owner has closed it.
    if (!handle.closed || !port || handle.knowsClosed) assert.equal(accepted, !handle.closed);
    if (!accepted) return;
    const paths = count === 0 ? [path] : segments.map((segment) => [...path, segment]);
    for (const each of paths) {
      this.debts.add(each, [handle.owner, handle], { inFlight: Boolean(port), unrung: true });
    }
  }

  async land() {
    await letMessagesLand();
    for (const debt of this.debts.list) debt.inFlight = debt.unrung = false;
    for (const handle of this.handles) handle.knowsClosed = handle.closed;
  }

  closeSender(handle = this.pick(this.handles)) {
    if (handle === undefined || handle.crashed) return;
    handle.activator.close();
    handle.closed = handle.knowsClosed = true;
  }

  revoke(handle = this.pick(this.handles)) {
    handle?.owner.inbox.revoke(handle.handle);
    if (handle) handle.closed = true;
  }

  /** A port closes with no goodbye, so its owner may activate all that it could have owed. */
  crash(handle = this.pick(this.handles)) {
    if (!handle?.port || handle.crashed) return;
    handle.port.close();
    handle.crashed = true;
    const paths = [
      handle.path,
      ...range(handle.extensions, (segment) => [...handle.path, segment]),
    ];
    for (const path of paths) this.debts.allow(path, [handle.owner, handle]);
  }

  closeInbox(owner = this.pick(this.inboxes)) {
    owner.inbox.close();
    owner.closed = true;
    for (const handle of this.handles) handle.closed ||= handle.owner === owner;
  }

  /** Asks the queue nothing that reads its clock or its inboxes, which would itself wake sleepers. */
  async check() {
    const { pending, threshold, bytes } = this.queue.stats();
    assert.ok(pending <= threshold && bytes <= this.maxBytes);
    // With no jump that it has yet to see, the queue's own host timer must have shown it the time.
    const seenTime = this.knownSkew === this.skew ? this.time : this.latestReading;
    const work = this.debts.dueAt(seenTime).filter(({ unrung }) => !unrung);
    const woke = await Promise.all(this.parks.map(({ promise }) => isSettled(promise)));
    this.parks = this.parks.filter((_, index) => !woke[index]);
    for (const { mustWake, endsAt } of this.parks) {
      assert.ok(!mustWake && endsAt > this.host.time, "a park has outlived its reason");
      assert.deepEqual([pending, work.map(({ path }) => path)], [0, []], "parked on work");
    }
    if (this.parks.length === 0) assert.equal(this.host.timeouts.size, 0, "a timeout is left");
  }

  async finish() {
    this.skew += 120_000;
    await this.land();
    this.drain();
    assert.deepEqual([this.debts.list.length, this.queue.pendingIn()], [0, undefined]);
    assert.equal(await isSettled(this.queue.park()), false);
  }
}

/** Runs the program of `seed` on one of `builds`. A failure names the seed and the operations. */
export async function runLiveness(build, seed) {
  const host = new FakeHost();
  const run = new Run(build, host, seeded(seed));
  const done = [];
  try {
    while (done.length < OPERATIONS) {
      done.push(run.pick(DECK));
      await run[done.at(-1)]();
      await run.check();
    }
    await run.finish();
  } catch (cause) {
    throw new Error(`${build.name}, seed ${seed}, after ${done.join(" ")}: ${cause}`, { cause });
  } finally {
    run.queue.dispose();
    for (const { activator } of run.handles) activator.close();
    host.restore();
  }
}
