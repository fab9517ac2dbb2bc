// What the queue, its scheduler and their users may and may not do to each other.

import { cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { inspect } from "node:util";
import { Scheduler } from "activation-queue/scheduler";
import { describe, expect, test, vi } from "vitest";
import * as otherScheduler from "../../build/debug/scheduler.js";
import * as otherThreads from "../../build/debug/threads.js";
import { entries } from "../support/builds.ts";
import { ROOT, isSettled } from "../support/host.ts";
import { range } from "../support/paths.ts";
import { active, step } from "../support/queue.ts";
import { fail, logged, thrownBy } from "../support/scheduler.ts";

const DOCUMENTED =
  `constructor path name parent rank disposed current dispose scope operator activate
  activateAfter activateWithin debounce cancelTimers find pending step flush run idle`.split(/\s+/);

/** Sets every name that `node` has and the manual does not list, and some that engines like. */
function scribbleOn(node) {
  const names = ["label", "next", "previous", "data", "slot", "children", "segment", "tree"];
  for (let each = node; each !== Object.prototype; each = Object.getPrototypeOf(each))
    names.push(...Object.getOwnPropertyNames(each));
  for (const name of names) if (!DOCUMENTED.includes(name)) node[name] = "the engine's";
  return node;
}

describe.each(entries)("$name", ({ Activations }) => {
  /** A subclass whose `advance` is `hooks.advance(superAdvance)`, once that is set. */
  function subclassed() {
    const hooks = { advance: (inherited) => inherited() };
    class Subclass extends Activations {
      advance() {
        hooks.advance(() => super.advance());
      }
    }
    return { hooks, ...logged(Subclass) };
  }

  test("a user's own properties on operators, scopes and the scheduler have no effect", () => {
    let time = 0;
    const { queue, scheduler, add, stepLog } = logged(Activations, { now: () => time });
    const scope = scribbleOn(scribbleOn(scheduler).scope());
    const c = scribbleOn(add("c"));
    const a = scribbleOn(add("a", () => c.activate(), scope));
    const b = scribbleOn(add("b", undefined, scope));
    expect(stepLog()).toBe("a b c");
    queue.activate(b.path);
    a.activateAfter(1);
    time = 1;
    expect(stepLog()).toBe("a b c");
    expect(inspect([a, scope])).toMatch(/Operator \{ path: \[ 0, 0 \].*children: 2/s);
    a.activate();
    scope.dispose();
    c.activate();
    expect([stepLog(), b.disposed, c.label, c.next]).toEqual(["c", true, a.data, a.data]);
  });

  test("parent is the scope that holds a node, and stays after disposal", () => {
    const { scheduler, add } = logged(Activations);
    const outer = scheduler.scope();
    const inner = outer.scope();
    const nodes = [scheduler, outer, inner, add("top"), add("deep", undefined, inner)];
    scheduler.dispose();
    expect(nodes.map(({ parent }) => nodes.indexOf(parent))).toEqual([-1, 0, 1, 0, 2]);
    expect(scheduler.parent).toBeUndefined();
  });

  test.each([false, true])(
    "what a subclass activates after super.advance() is for the next step (raw path: %s)",
    (withRawPath) => {
      const { hooks, queue, add, stepLog } = subclassed();
      const [before, after, both, raw] = ["before", "after", "both", "raw"].map((name) =>
        add(name),
      );
      stepLog();
      if (withRawPath) queue.activate(raw.path);
      hooks.advance = (inherited) => {
        hooks.advance = (next) => next();
        for (const operator of [before, both]) operator.activate();
        inherited();
        for (const operator of [after, both]) operator.activate();
      };
      const first = withRawPath ? "before both raw" : "before both";
      expect(range(3, stepLog)).toEqual([first, "after both", ""]);
    },
  );

  test.each([
    ["throws before super.advance()", fail("oops"), "oops"],
    ["throws after it", (inherited) => (inherited(), fail("oops")()), "oops"],
    ["calls it twice", (inherited) => (inherited(), inherited()), "has a scheduler"],
  ])("a subclass that %s loses no run", (_, advance, message) => {
    const { hooks, scheduler, log, add } = subclassed();
    add("only");
    hooks.advance = advance;
    expect(String(thrownBy(() => scheduler.step()))).toMatch(message);
    hooks.advance = (inherited) => inherited();
    scheduler.flush();
    expect(log).toEqual(["only"]);
  });

  test("advance() on a scheduler's queue is refused, outside a step or in one, and nothing is lost", () => {
    const { queue, scheduler, add, stepLog } = logged(Activations);
    const refusal = "advance: this queue has a scheduler; call that scheduler's step() instead";
    add("first", () => void expect(() => queue.advance()).toThrow(refusal));
    const before = queue.stats();
    expect(() => queue.advance()).toThrow(refusal);
    expect([queue.stats(), stepLog(), active(queue)]).toEqual([before, "first", [[0]]]);
    scheduler.dispose();
    expect(step(queue, [[5]])).toEqual([[5]]);
  });

  test("repeats of an operator's activation store one entry", () => {
    const { queue, add } = logged(Activations);
    const operator = add("only");
    for (let i = 0; i < 10; i++) operator.activate();
    expect(queue.stats().pending).toBe(1);
  });

  test("a later scheduler numbers on, so that no old entry or path wakes its operators", async () => {
    const { queue, scheduler, add } = logged(Activations);
    const old = [add("a"), add("b")];
    scheduler.dispose();
    const successor = new otherScheduler.Scheduler(queue);
    const run = vi.fn();
    const { path } = successor.operator(run, { activate: false });
    expect([path, await isSettled(successor.idle()), successor.step()]).toEqual([[2], true, 0]);
    for (const each of [...old.map((operator) => operator.path), path]) queue.activate(each);
    expect([successor.step(), successor.find([0])]).toEqual([1, undefined]);
  });

  test("a queue takes one scheduler, whichever copy of the package it is from", () => {
    const queue = new Activations();
    const other = new otherScheduler.Scheduler(queue);
    expect(() => new Scheduler(queue)).toThrow("already has a scheduler");
    other.operator(() => {});
    expect(other.step()).toBe(1);
  });

  test("another copy's inbox works", () => {
    const queue = new Activations();
    using inbox = new otherThreads.SyncActivations(queue);
    new otherThreads.SyncActivator(inbox.share([4]).handle).activate();
    expect(step(queue)).toEqual([[4]]);
  });

  test.each([
    ["an object", (queue) => ({ forEachActive: (action) => queue.forEachActive(action) })],
    ["a bare proxy", (queue) => new Proxy(queue, {})],
    ["a forwarding proxy", (queue) => new Proxy(queue, { get: (target, key) => target[key] })],
  ])("%s in front of a queue is refused, and leaves it free", (_, wrap) => {
    const queue = new Activations();
    const error = thrownBy(() => new Scheduler(wrap(queue)));
    expect(error).toBeInstanceOf(TypeError);
    expect(error.message).toMatch("pass the queue itself or a subclass");
    expect(new Scheduler(queue).step()).toBe(0);
  });
});

test("a copy of another version gets a TypeError that says so", () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const folder = join(ROOT, "build/other-door");
  cpSync(join(ROOT, "dist/cjs"), folder, { recursive: true });
  for (const name of readdirSync(folder).filter((each) => each.endsWith(".js"))) {
    const file = join(folder, name);
    writeFileSync(file, readFileSync(file, "utf8").replace(`door.${version}"`, 'door.0.0.0"'));
  }
  const queue = new (createRequire(import.meta.url)(join(folder, "pure.js")).Activations)();
  for (const Taker of [Scheduler, otherThreads.SyncActivations]) {
    expect(() => new Taker(queue)).toThrow(TypeError);
    expect(() => new Taker(queue)).toThrow("from another version of the package");
  }
});
