import { describe, expect, test } from "vitest";
import { entries } from "../support/builds.ts";
import { range } from "../support/paths.ts";
import { logged } from "../support/scheduler.ts";

describe.each(entries)("$name", ({ Activations }) => {
  function idleOperators(names, options) {
    const clock = { time: 0 };
    const world = logged(Activations, { now: () => clock.time, ...options });
    const operators = names.map((name) => {
      const operator = world.add(name);
      world.scheduler.step();
      return operator;
    });
    const stepAt = (time) => ((clock.time = time), world.stepLog());
    return { ...world, operators, stepAt };
  }

  test("debounce runs an operator once, after the latest call", () => {
    const { operators, stepAt } = idleOperators(["search"]);
    const whileTyping = range(20, (i) => stepAt(5 * i) + (operators[0].debounce(10) ?? ""));
    expect([whileTyping.join(""), ...[104, 105, 999].map(stepAt)]).toEqual(["", "", "search", ""]);
  });

  test("debounce(0) runs it now and debounce(Infinity) never, and other timers stay", () => {
    const { operators, stepAt } = idleOperators(["now", "never"]);
    for (const operator of operators) operator.debounce(10);
    for (const operator of operators) operator.activateWithin(20);
    operators[0].debounce(0);
    operators[1].debounce(Infinity);
    expect([0, 10, 20].map(stepAt)).toEqual(["now", "", "now never"]);
  });

  test("cancelTimers drops one operator's timers of every kind, and no activation", () => {
    const { operators, stepAt } = idleOperators(["a", "b"]);
    for (const call of ["activateAfter", "activateWithin", "debounce"]) {
      for (const operator of operators) operator[call](10);
    }
    operators[0].activate();
    operators[0].cancelTimers();
    expect([0, 10].map(stepAt)).toEqual(["a", "b"]);
  });

  test("due timers that overflow the queue each run their operator once", () => {
    const { scheduler, log, operators, stepAt } = idleOperators(range(100, String), {
      maxBytes: 256,
    });
    for (const operator of operators) operator.activateAfter(1);
    stepAt(1);
    expect(log.length).toBeLessThan(100);
    scheduler.flush();
    expect(log.map(Number).sort((a, b) => a - b)).toEqual(range(100));
  });
});
