import { ActivateOnDrop } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { expectEqual } from "./helpers.js";

/** Thousands of time slices, on any machine. */
const STARVED_STEPS = 20_000_000;

export async function runsUntilNoOperatorIsLeft(Activations) {
  const scheduler = new Scheduler(new Activations());
  const scope = scheduler.scope();
  const input = [1, 2, 3];
  const channel = [];
  const log = [];
  const source = scope.operator((self) => {
    if (token.dropped) return scope.dispose();
    log.push(`sent ${input[0]}`);
    channel.push(input.shift());
    sink.activate();
    if (input.length > 0) self.activateAfter(2);
  });
  const token = new ActivateOnDrop("input", source);
  const sink = scope.operator(() => {
    log.push(`got ${channel.shift()}`);
    if (input.length === 0) token.dispose();
  });
  await scheduler.run();
  expectEqual("runs", log, ["sent 1", "got 1", "sent 2", "got 2", "sent 3", "got 3"]);
}

export async function yieldsToHostTimers(Activations) {
  const scheduler = new Scheduler(new Activations());
  let fired = false;
  let steps = 0;
  setTimeout(() => (fired = true), 1);
  scheduler.operator((self) => {
    if (fired || ++steps === STARVED_STEPS) self.dispose();
    else self.activate();
  });
  await scheduler.run();
  expectEqual("a host timer fired beside a busy operator", fired, true);
}
