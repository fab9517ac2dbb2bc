import { ActivateOnDrop } from "activation-queue";
import { RunawayError, Scheduler } from "activation-queue/scheduler";
import { expectEqual } from "./helpers.js";

/** Thousands of time slices, on any machine. */
const STARVED_STEPS = 20_000_000;

const MAX_RANK = 2 ** 20;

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

const namesOf = (operators) => operators.map(({ name }) => name);

export async function ranksTracesAndDisposes(Activations) {
  const log = [];
  const scheduler = new Scheduler(new Activations(), {
    onRun: ({ name }, { by, ms }) => log.push([name, by?.name, ms >= 0]),
  });
  const disposed = [];
  const named = (name) => ({ name, onDispose: () => disposed.push(name) });
  const scope = scheduler.scope(named("scope"));
  const sink = scope.operator(() => expectEqual("current", scheduler.current.name, "sink"), {
    ...named("sink"),
    activate: false,
  });
  const source = scope.operator(() => sink.activate(), { ...named("source"), rank: 1 });
  sink.rank = source.rank + 1;
  expectEqual("pending", namesOf(scheduler.pending()), ["source"]);
  expectEqual("found", scheduler.find(sink.path) === sink, true);

  const idle = scheduler.idle();
  expectEqual("runs in one step", scheduler.step(), 2);
  await idle;
  expectEqual("trace", log, [
    ["source", undefined, true],
    ["sink", "source", true],
  ]);
  scope.dispose();
  expectEqual("disposal", [disposed, sink.disposed], [["source", "sink", "scope"], true]);
}

export function namesRunaways(Activations) {
  const scheduler = new Scheduler(new Activations());
  scheduler.operator((self) => self.activate(), { name: "spinner" });
  let suspects;
  try {
    scheduler.flush({ maxSteps: 10 });
  } catch (error) {
    if (!(error instanceof RunawayError)) throw error;
    suspects = namesOf(error.operators);
  }
  expectEqual("runaways", suspects, ["spinner"]);
}

/** One step that goes on, rank after rank, until a host timer has fired. */
export async function splitsLongSteps(Activations) {
  const scheduler = new Scheduler(new Activations());
  let fired = false;
  setTimeout(() => (fired = true), 1);
  scheduler.operator((self) => {
    if (fired || self.rank === MAX_RANK) return self.dispose();
    self.rank++;
    self.activate();
  });
  await scheduler.run({ splitSteps: true });
  expectEqual("a host timer fired inside a step", fired, true);
}
