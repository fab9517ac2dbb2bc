import { inspect } from "node:util";
import { RunawayError } from "activation-queue/scheduler";
import { SyncActivations, SyncActivator } from "activation-queue/threads";
import { afterEach, describe, expect, test, vi } from "vitest";
import { entries } from "../support/builds.ts";
import { fail, logged, thrownBy } from "../support/scheduler.ts";

afterEach(() => vi.restoreAllMocks());

const namesOf = (operators) => operators.map(({ name }) => name);

describe.each(entries)("$name", ({ Activations, AckActivator, ActivateOnDrop }) => {
  function watched(options) {
    const runs = [];
    const onRun = ({ name }, { by, ms }) => runs.push({ name, by: by?.name, ms });
    return { runs, ...logged(Activations, { onRun, ...options }) };
  }

  test("onRun follows each run, thrown or not, with how long it took", () => {
    let time = 0;
    vi.spyOn(performance, "now").mockImplementation(() => time);
    const { scheduler, runs, add } = watched({ onError: () => (time += 50) });
    add("good", () => (time += 2));
    add("bad", () => ((time += 3), fail("oops")()));
    scheduler.step();
    expect(runs).toEqual([
      { name: "good", ms: 2 },
      { name: "bad", ms: 3 },
    ]);
  });

  test("the error of a step says whether operators threw, or onRun, or both", () => {
    const { scheduler, add } = logged(Activations, { onRun: fail("late") });
    add("first", () => {});
    add("second", () => {});
    expect(() => scheduler.step()).toThrow("step: 2 calls of onRun threw");
    add("bad", fail("oops"));
    expect(() => scheduler.step()).toThrow("step: 2 calls of operators and onRun threw");
  });

  test("each path is one copy that is not frozen, and that nothing goes by", () => {
    const { queue, scheduler } = logged(Activations);
    const scope = scheduler.scope();
    const operator = scope.operator(fail("oops"), { activate: false });
    const handle = queue.activator(operator.path);
    for (const each of [scheduler, scope, operator, handle]) {
      expect(each.path).toBe(each.path);
      each.path.fill(9).push(9);
    }
    handle.activate();
    expect(thrownBy(() => scheduler.step())).toMatchObject({
      message: "operator [0, 0] threw: oops",
      path: [0, 0],
    });
    expect(scope.scope().path).toEqual([0, 1]);
    expect(inspect([scope, operator, handle])).not.toContain("9");
    scope.dispose();
    expect(() => scope.scope()).toThrow("scope [0] is disposed");
    scheduler.dispose();
    expect(() => scheduler.scope()).toThrow("scope [] is disposed");
  });

  test("JSON has what names an operator or a scope, and none of a user's own properties", () => {
    const { scheduler } = logged(Activations);
    const scope = scheduler.scope({ name: "orders" });
    const operator = scope.operator(() => {}, { name: "sum", rank: 2 });
    operator.owner = scope.owner = scope;
    expect(JSON.parse(JSON.stringify([scope, operator]))).toEqual([
      { path: [0], name: "orders", children: 1, disposed: false },
      { path: [0, 0], name: "sum", rank: 2, disposed: false },
    ]);
  });

  test("by is the operator that asked first, in this step or for the next", () => {
    const { scheduler, runs, add } = watched();
    const early = add("early");
    const askers = ["a", "b"].map((name) => add(name, () => (early.activate(), late.activate())));
    const late = add("late");
    scheduler.flush();
    runs.length = 0;
    for (const asker of askers) asker.activate();
    scheduler.flush();
    expect(runs.map(({ name, by }) => [name, by])).toEqual([
      ["a", undefined],
      ["b", undefined],
      ["late", "a"],
      ["early", "a"],
    ]);
  });

  test("by is undefined for a raw path, a timer and a thread", () => {
    let time = 0;
    const { queue, scheduler, runs, add } = watched({ now: () => time++ });
    const inbox = new SyncActivations(queue);
    const [raw, timer, thread] = ["raw", "timer", "thread"].map((name) => add(name));
    const sender = new SyncActivator(inbox.share(thread.path).handle);
    add("asker", () => (queue.activate(raw.path), timer.activateAfter(1), sender.activate()));
    scheduler.flush();
    expect(runs.slice(4).map(({ name, by }) => by ?? name)).toEqual(["raw", "timer", "thread"]);
    inbox.close();
  });

  test("what onRun throws costs no operator its turn", () => {
    const { scheduler, log, add } = logged(Activations, { onRun: fail("oops") });
    for (const name of ["a", "b"]) add(name);
    expect([thrownBy(() => scheduler.step()).errors, log.length]).toEqual([["oops", "oops"], 2]);
  });

  test("without onRun, a step reads no clock", () => {
    const now = vi.spyOn(performance, "now");
    const { scheduler, add } = logged(Activations);
    add("only");
    expect([scheduler.step(), now.mock.calls.length]).toEqual([1, 0]);
  });

  test("current is the running operator, and nothing in a hook or between steps", () => {
    const seen = [];
    const look = () => seen.push(scheduler.current?.name);
    const { scheduler, add } = logged(Activations, { onRun: look, onError: look });
    add("bad", () => (look(), fail("oops")()));
    scheduler.step();
    look();
    expect(seen).toEqual(["bad", undefined, undefined, undefined]);
  });

  test("find gives the live operator or scope at a path", () => {
    const { scheduler, add } = logged(Activations);
    const scope = scheduler.scope();
    const [gone, kept] = [add("gone", undefined, scope), add("kept", undefined, scope)];
    gone.dispose();
    for (const node of [scheduler, scope, kept]) expect(scheduler.find(node.path)).toBe(node);
    for (const path of [gone.path, [0, 1, 0], [7]]) expect(scheduler.find(path)).toBeUndefined();
    expect(() => scheduler.find([-1])).toThrow("find: path[0]");
  });

  test("pending lists those yet to run in their order, this step's before the next one's", () => {
    const { queue, scheduler, add } = logged(Activations);
    const raw = add("raw");
    scheduler.step();
    let during;
    const high = add("high");
    add("low", (self) => (self.activate(), (during = scheduler.pending())));
    add("gone").dispose();
    high.rank = 1;
    queue.activate(raw.path);
    expect(namesOf(scheduler.pending())).toEqual(["low", "high"]);
    scheduler.step();
    expect(namesOf(during)).toEqual(["high", "low"]);
  });

  test("a RunawayError lists the operators still active, likely causes first", () => {
    const { scheduler, add } = logged(Activations);
    const [victim] = [add("victim"), add("settled")];
    add("culprit", (self) => (victim.activate(), self.activate()));
    const error = thrownBy(() => scheduler.flush({ maxSteps: 5 }));
    expect(error).toBeInstanceOf(RunawayError);
    expect([namesOf(error.operators), scheduler.step()]).toEqual([["culprit", "victim"], 2]);
  });

  test("the error of an unnamed operator names its scopes", () => {
    const { scheduler } = logged(Activations);
    scheduler.scope({ name: "orders" }).scope({ name: "eu" }).operator(fail("oops"));
    expect(() => scheduler.step()).toThrow('operator [0, 0, 0] in "orders" > "eu" threw: oops');
  });

  test("console.log shows each object's kind, and what a user would ask of it", () => {
    const { queue, scheduler } = logged(Activations);
    const scope = scheduler.scope({ name: "orders" });
    const operator = scope.operator(() => {}, { name: "sum", rank: 2 });
    const inbox = new SyncActivations(queue);
    const shown = (value) => inspect(value).replaceAll(/\s+/g, " ");
    for (const [value, text] of [
      [operator, "Operator { path: [ 0, 0 ], name: 'sum', rank: 2, disposed: false }"],
      [scope, "Scope { path: [ 0 ], name: 'orders', children: 1, disposed: false }"],
      [scheduler, "Scheduler { operators: 1, pending: 1, running: false, disposed: false }"],
      [queue, `Activations { backend: '${queue.backend}', pending: 1, active: 0, timers: 0,`],
      [queue.activator([4]), "Activator { path: [ 4 ], pending: false }"],
      [new AckActivator({ threshold: 3 }), "AckActivator { count: 0, threshold: 3, targets: 0 }"],
      [new ActivateOnDrop(7, operator), "ActivateOnDrop { value: 7, held: true, holders: 1,"],
      [
        new SyncActivator(inbox.share([1]).handle),
        "SyncActivator { path: [ 1 ], transport: 'shared-memory',",
      ],
      [inbox, "SyncActivations { transport: 'shared-memory', handles: 1, closed: false }"],
    ]) {
      expect(shown(value).slice(0, text.length)).toBe(text);
    }
    inbox.close();
  });
});
