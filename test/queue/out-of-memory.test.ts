// Timers, the scheduler and inboxes, when a typed array cannot be had. The queues here are on Wasm, so
// their stores do not fail. store/allocation-faults.test.ts does that.

import assert from "node:assert/strict";
import { Activations, CapacityError } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { SyncActivations, SyncActivator } from "activation-queue/threads";
import { describe, expect, test } from "vitest";
import { failEachAllocation, withNoMemory } from "../support/allocations.ts";
import { letMessagesLand, scenario } from "../support/host.ts";
import { Model } from "../support/model.ts";
import { range } from "../support/paths.ts";
import { active, extensions, onClock, step } from "../support/queue.ts";
import { seeded } from "../support/random.ts";
import { TRANSPORTS } from "../support/workers.ts";

const CALLS = ["activateAfter", "activateWithin", "debounce"];

/** Whether `action` was accepted. The only refusal allowed is a clear one. */
function isAccepted(call, action) {
  try {
    action();
    return true;
  } catch (error) {
    assert(error instanceof CapacityError, error);
    assert.equal(error.message, `${call}: memory has run out`);
    return false;
  }
}

describe("timers", () => {
  test.each(["path", "operator"])(
    "a timer set by %s is refused with nothing changed, or fires on time",
    (way) => {
      failEachAllocation(() => {
        const below = seeded(1);
        const { clock, queue } = onClock(Activations);
        const model = new Model({ now: () => clock.time, growthFactor: Infinity });
        const scheduler = new Scheduler(queue);
        const scopes = range(3, () => scheduler.scope());
        const operators = range(120, (i) => scopes[i % 3].operator(() => {}, { activate: false }));
        const takeStep = (ms) => {
          clock.time += ms;
          scheduler.step();
          model.advance();
          assert.deepEqual(active(queue), model.active);
        };
        const play = () => {
          for (let turn = 1; turn <= 600; turn++) {
            const [operator, call, ms] = [operators[below(120)], CALLS[below(3)], 1 + below(60)];
            const set = () =>
              way === "path" ? queue[call](operator.path, ms) : operator[call](ms);
            if (isAccepted(call, set)) model[call](operator.path, ms);
            if (turn % 50 === 0) takeStep(5);
            if (turn === 500) for (const each of [queue, model]) each.cancelTimers([]);
            assert.equal(queue.stats().timers, model.timers.length);
            assert.equal(queue.pendingIn(), model.pendingIn());
          }
        };
        return [play, () => (play(), takeStep(100), assert.equal(queue.stats().timers, 0))];
      });
    },
  );

  test("cancelling most timers loses none of the rest, though the sweep cannot shrink", () => {
    failEachAllocation(() => {
      const { clock, queue } = onClock(Activations);
      for (let id = 0; id < 21_000; id++) queue.debounce([Number(id >= 1000), id], 1 + id);
      const check = () => {
        clock.time = 1e6;
        assert.deepEqual(
          step(queue),
          range(1000, (id) => [0, id]),
        );
      };
      return [() => queue.cancelTimers([1]), check];
    });
  });

  test.each(range(12, (i) => 4 + 9 * i))(
    "%i timers of one deadline that were put off are filed again with no memory",
    (count) => {
      const { clock, queue } = onClock(Activations);
      for (let id = 0; id < count; id++) queue.debounce([id], 10);
      withNoMemory(() => {
        for (let id = 0; id < count; id++) queue.debounce([id], 20 + id);
        expect(queue.pendingIn()).toBe(20);
        const fired = range(count, (id) => ((clock.time = 20 + id), step(queue).join()));
        expect(fired).toEqual(range(count, String));
      });
    },
  );

  test("a debounce that overflowed the stack can be set again, and fires", async () => {
    const { overflows, ran, timers } = await scenario("scheduler", ["debounceInOverflow"]);
    expect(overflows).toBeGreaterThan(0);
    expect({ ran, timers }).toEqual({ ran: [8, 8], timers: 0 });
  });
});

describe("the scheduler", () => {
  /** 200 idle operators, whose ranks are not in path order. `order` is their run order. */
  function graph() {
    const scheduler = new Scheduler(new Activations());
    const ran = [];
    const rankOf = (id) => 1 + ((id * 7) % 50);
    const add = (id) =>
      scheduler.operator(() => ran.push(id), { rank: rankOf(id), activate: false });
    const order = range(200).sort((a, b) => rankOf(a) - rankOf(b) || a - b);
    return { scheduler, operators: range(200, add), ran, order };
  }

  test("a step runs all its operators in order, though its sort has no memory", () => {
    failEachAllocation(() => {
      const { scheduler, operators, ran, order } = graph();
      for (const operator of operators) operator.activate();
      return [() => scheduler.step(), () => assert.deepEqual(ran, order)];
    });
  });

  test.each(["activated", "given their ranks"])(
    "operators that are %s during a step run in it, in order, though the buckets cannot grow",
    (way) => {
      failEachAllocation(() => {
        const { scheduler, operators, ran, order } = graph();
        const ranks = operators.map(({ rank }) => rank);
        for (const each of way === "activated" ? [] : operators) {
          each.rank = 99;
          each.activate();
        }
        scheduler.operator(() =>
          operators.forEach((each, id) => ((each.rank = ranks[id]), each.activate())),
        );
        return [() => scheduler.step(), () => assert.deepEqual(ran, order)];
      });
    },
  );

  test("disposing a large scope in mid-step needs no memory, and the rest still run", () => {
    failEachAllocation(() => {
      const { scheduler, operators, ran, order } = graph();
      const scope = scheduler.scope();
      const doomed = range(3000, (i) => scope.operator(() => ran.push(-1), { rank: 2 + (i % 9) }));
      scheduler.step();
      ran.length = 0;
      scheduler.operator(() => {
        for (const each of [...operators, ...doomed]) each.activate();
        scope.dispose();
      });
      return [() => scheduler.step(), () => assert.deepEqual(ran, order)];
    });
  });
});

test.each(TRANSPORTS)(
  "extensions cross over %s and are delivered with no memory",
  async (transport) => {
    const queue = new Activations();
    using inbox = new SyncActivations(queue, { transport });
    using sender = new SyncActivator(inbox.share([1], { extensions: 5000 }).handle);
    const segments = range(1000, (i) => 5 * i);
    withNoMemory(() => sender.activateExtensions(segments));
    await letMessagesLand();
    withNoMemory(() => queue.advance());
    expect(extensions(queue, [1])).toEqual(segments);
  },
);

test("a plain batch that cannot be copied is refused clearly", () => {
  const queue = new Activations();
  withNoMemory(() => {
    expect(isAccepted("activateExtensions", () => queue.activateExtensions([], [1]))).toBe(false);
  });
});
