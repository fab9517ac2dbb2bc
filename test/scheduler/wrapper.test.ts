import { Scheduler } from "activation-queue/scheduler";
import { describe, expect, test, vi } from "vitest";
import { entries } from "../support/builds.ts";
import { isSettled } from "../support/host.ts";
import { forwarding } from "../support/scheduler.ts";

const routes = [
  { route: "directly", wrap: (queue) => queue },
  { route: "behind a wrapper", wrap: forwarding },
];
const cases = entries.flatMap((entry) => routes.map((route) => ({ ...entry, ...route })));

describe.each(cases)("$name, $route", ({ Activations, wrap }) => {
  test("someone else's advance() swallows no later activation", () => {
    const queue = new Activations();
    const scheduler = new Scheduler(wrap(queue));
    const run = vi.fn();
    const operator = scheduler.operator(run);
    queue.advance();
    operator.activate();
    scheduler.flush();
    expect([run.mock.calls.length, scheduler.pending()]).toEqual([1, []]);
  });

  test("repeats of an operator's activation store one entry", () => {
    const queue = new Activations();
    const operator = new Scheduler(wrap(queue)).operator(() => {});
    for (let i = 0; i < 10; i++) operator.activate();
    expect(queue.stats().pending).toBe(1);
  });

  test.each([
    ["cancelTimers()", (operator) => operator.cancelTimers()],
    ["a later debounce", (operator) => operator.debounce(100)],
  ])("idle() resolves when %s drops the only due timer", async (_, drop) => {
    let time = 0;
    const scheduler = new Scheduler(wrap(new Activations({ now: () => time })));
    const operator = scheduler.operator(() => {}, { activate: false });
    operator.debounce(1);
    time = 5;
    const idle = scheduler.idle();
    expect(await isSettled(idle)).toBe(false);
    drop(operator);
    expect(await isSettled(idle)).toBe(true);
  });
});
