import { createHook } from "node:async_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { liveBytes, main } from "./harness.ts";

const queue = new Activations();
const scheduler = new Scheduler(queue);

await main({
  /** Overflows the stack, and on the way out debounces eight operators until that succeeds. */
  async debounceInOverflow() {
    let time = 0;
    const queue = new Activations({ now: () => time });
    const scheduler = new Scheduler(queue);
    const operators = Array.from({ length: 8 }, () =>
      scheduler.operator(() => {}, { activate: false }),
    );
    const debounceAll = () => operators.forEach((operator) => operator.debounce(3));
    const runDue = () => ((time += 3), scheduler.step());
    let overflows = -1;
    const recurse = () => {
      try {
        recurse();
      } catch {
        overflows++;
        debounceAll();
      }
    };
    // The first overflow meets code that has yet to be compiled, and the second meets warm code.
    const ran = [0, 1].map(() => (recurse(), runDue()));
    return { overflows, ran, timers: queue.stats().timers };
  },

  async churn(total) {
    let runs = 0;
    const cycle = (count) => {
      for (let i = 0; i < count; i++) {
        const dataflow = scheduler.scope();
        dataflow.scope().operator((self) => (runs++, self.activateAfter(3_600_000)));
        scheduler.step();
        dataflow.dispose();
      }
    };
    cycle(total / 10);
    const before = await liveBytes();
    cycle(total - total / 10);
    return { runs, growth: (await liveBytes()) - before, timers: queue.stats().timers };
  },

  /** Ends `run` in the midst of yielding, with a timer an hour off. The process must then exit. */
  async exit() {
    scheduler.operator((self) => self.activateAfter(3_600_000));
    const busy = scheduler.operator((self) => self.activate());
    await scheduler.run({ signal: AbortSignal.timeout(30) });
    busy.dispose();
    const controller = new AbortController();
    setTimeout(() => controller.abort(), 10);
    await scheduler.run({ signal: controller.signal });
    return { timers: queue.stats().timers };
  },

  /** Counts what a parked scheduler asks of the host, of any kind, while a quarter second passes. */
  async idle() {
    scheduler.operator((self) => self.activateAfter(2 ** 31 + 5));
    const running = scheduler.run();
    await sleep(100);
    const waited = sleep(250);
    const resources = [];
    const hook = createHook({
      init: (_, type) => type === "PROMISE" || resources.push(type),
    }).enable();
    await waited;
    hook.disable();
    scheduler.dispose();
    await running;
    return resources;
  },
});
