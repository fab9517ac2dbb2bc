// What the recipes of docs/patterns.md promise, beyond what their samples print.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compileFunction } from "node:vm";
import { Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { transformSync } from "esbuild";
import { afterEach, expect, test, vi } from "vitest";
import { ROOT, isSettled } from "../support/host.ts";
import { range } from "../support/paths.ts";
import { step } from "../support/queue.ts";
import { seeded } from "../support/random.ts";

const PAGE = readFileSync(join(ROOT, "docs/patterns.md"), "utf8");
const DAY_MS = 86_400_000;

/** Runs the sample under `heading`, and returns the value of `expression` in the sample's scope. `kind` may be "async". */
function recipe(heading, expression, kind = "") {
  const [, sample] = /```ts\n(.*?)```/s.exec(PAGE.split(`### ${heading}\n`)[1]);
  const { code } = transformSync(sample.replaceAll(/^import .*/gm, ""), { loader: "ts" });
  const names = { Activations, Scheduler, console: { log: () => {}, error: () => {} } };
  const run = compileFunction(
    `return (${kind} () => { ${code}; return ${expression} })()`,
    Object.keys(names),
  );
  return run(...Object.values(names));
}

/** Runs a recipe whose clock is `time`. `runsAt(time)` takes a step, and says if anything ran. */
const onHandClock = (heading, names = "") =>
  recipe(heading, `{ runsAt: (at) => ((time = at), scheduler.step() > 0), ${names} }`);

function ownLoop() {
  vi.useFakeTimers();
  const loop = recipe("Driving the scheduler from your own loop", "{ scheduler, tick }");
  vi.runAllTimers();
  return loop;
}

afterEach(() => vi.useRealTimers());

test("a flush loses no row, though writes fail and flushes overlap", async () => {
  const { changed, flush, setWrite } = await recipe(
    "An asynchronous flush that may fail",
    "{ changed, flush, setWrite: (other) => (write = other) }",
    "async",
  );
  const below = seeded(1);
  const [sent, written, writing] = [new Set(), new Set(), []];
  setWrite(async (table, ids) => {
    if (!(await new Promise((resolve) => writing.push(resolve)))) throw new Error("failed");
    for (const id of ids) written.add(`${table} ${id}`);
  });
  let failures = 0;
  for (let turn = 0; turn < 600 || writing.length > 0 || changed.hasPending; turn++) {
    if (turn < 600) changed.activate([turn % 5, turn]);
    if (turn < 600) sent.add(`${turn % 5} ${turn}`);
    if (below(8) === 0) flush().catch(() => failures++);
    if (below(2) === 0) writing.splice(below(writing.length), 1)[0]?.(below(3) > 0);
    await isSettled(new Promise(() => {}));
  }
  expect(failures).toBeGreaterThan(10);
  expect(written).toEqual(sent);
});

test("each conversion of other ids gives them back, in the order that it promises", () => {
  const roundTrip = (ids, toPath, fromPath) =>
    step(new Activations(), ids.map(toPath)).map(fromPath);
  const signed = [-(2 ** 31), -1, 0, 2 ** 31 - 1];
  expect(
    roundTrip(
      signed,
      (id) => [id >>> 0],
      ([segment]) => segment | 0,
    ),
  ).toEqual([0, 2 ** 31 - 1, -(2 ** 31), -1]);
  expect(
    roundTrip(
      signed.toReversed(),
      (id) => [id + 2 ** 31],
      ([segment]) => segment - 2 ** 31,
    ),
  ).toEqual(signed);
  const numbers = [0, 2 ** 32 - 1, 2 ** 32, 2 ** 53 - 1];
  const halves = (id) => [Math.floor(id / 2 ** 32), id >>> 0];
  expect(roundTrip(numbers.toReversed(), halves, ([high, low]) => high * 2 ** 32 + low)).toEqual(
    numbers,
  );
});

test("a flush on a microtask goes on after an operator that activates another and throws", async () => {
  const { scheduler, increment } = recipe("Flushing on a microtask", "{ scheduler, increment }");
  await undefined;
  const run = vi.fn();
  const earlier = scheduler.operator(run, { activate: false });
  scheduler.operator(() => (earlier.activate(), JSON.parse("?")));
  increment();
  await undefined;
  expect(run).toHaveBeenCalledOnce();
});

test("your own loop waits 30 days in two steps", () => {
  const { scheduler, tick } = ownLoop();
  const start = performance.now();
  const ranAfter = [];
  scheduler
    .operator(() => ranAfter.push(performance.now() - start), { activate: false })
    .activateAfter(30 * DAY_MS);
  tick();
  vi.advanceTimersToNextTimer();
  vi.advanceTimersToNextTimer();
  expect([ranAfter, vi.getTimerCount()]).toEqual([[30 * DAY_MS], 0]);
});

test("your own loop goes on after a step that throws", () => {
  const { scheduler, tick } = ownLoop();
  const later = vi.fn();
  scheduler.operator(later, { activate: false }).activateAfter(10);
  scheduler.operator(() => JSON.parse("?"));
  expect(tick).toThrow(/threw/);
  vi.runAllTimers();
  expect(later).toHaveBeenCalledOnce();
});

test("the interval ticks on time after a thousand late ticks", () => {
  const { runsAt } = onHandClock("An interval that does not drift");
  const below = seeded(1);
  for (const due of range(1000, (i) => 600 + 100 * i)) {
    expect([runsAt(due - 0.25), runsAt(due + below(360) / 4)]).toEqual([false, true]);
  }
  expect(runsAt(100_600)).toBe(true);
});

test("a debounce with a longest wait runs once a burst, at the earlier of its deadlines", () => {
  const { runsAt, edit } = onHandClock("A debounce with a longest wait", "edit");
  const below = seeded(1);
  let edits = [];
  const waits = new Set();
  for (const time of range(2000, (i) => 2000 + 10 * i)) {
    const isDue = time === edits[0] + 200 || time === edits.at(-1) + 50;
    expect(runsAt(time)).toBe(isDue);
    if (isDue) waits.add(time - edits[0]);
    if (isDue) edits = [];
    if (below(3) > 0) continue;
    edits.push(time);
    edit();
  }
  expect([Math.min(...waits), Math.max(...waits)]).toEqual([50, 200]);
});
