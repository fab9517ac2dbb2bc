// The fields are those of the Trace Event Format's complete (X), flow (s, f) and metadata (M) events.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { Timeline } from "../../examples/patterns/timeline.ts";
import { node } from "../support/host.ts";

afterEach(() => vi.restoreAllMocks());

/** Checks a file's form, and returns its slices and arrows as a viewer would show them. */
function view(text) {
  const { traceEvents } = JSON.parse(text);
  const [slices, starts, ends, tracks] = ["X", "s", "f", "M"].map((phase) =>
    traceEvents.filter(({ ph }) => ph === phase),
  );
  expect(slices.length + 2 * starts.length + tracks.length).toBe(traceEvents.length);
  expect(new Set(starts.map(({ id }) => id)).size).toBe(ends.length);
  slices.forEach(({ pid, tid, ts, dur }, i) => {
    expect([pid, tid, ts, dur].every(Number.isSafeInteger)).toBe(true);
    expect(ts + dur).toBeLessThan(slices[i + 1]?.ts ?? Infinity);
  });
  const onTrackOf = (a) => (b) => a.pid === b.pid && a.tid === b.tid;
  const enclosing = (event) =>
    slices.filter(onTrackOf(event)).find(({ ts, dur }) => ts <= event.ts && event.ts < ts + dur);
  return {
    slices: slices.map((slice) => {
      const track = tracks.find(onTrackOf(slice));
      expect(track.name).toBe("thread_name");
      return [track.args.name, slice.name, slice.dur];
    }),
    arrows: starts.map((start) => {
      const end = ends.find(({ id }) => id === start.id);
      expect(end).toMatchObject({ cat: start.cat, name: start.name, bp: "e" });
      return [start, end].map((event) => slices.indexOf(enclosing(event)));
    }),
  };
}

function traced() {
  const clock = { ms: 0 };
  vi.spyOn(performance, "now").mockImplementation(() => clock.ms);
  const timeline = new Timeline();
  const scheduler = new Scheduler(new Activations(), {
    onRun: (operator, run) => timeline.record(scheduler, operator, run),
  });
  return { clock, timeline, scheduler };
}

test("each run is a slice under its scope's name, with an arrow from its cause", () => {
  const { clock, timeline, scheduler } = traced();
  let left = 2;
  const source = (self) => (--left > 0 ? self : sink).activate();
  scheduler.scope({ name: "in" }).operator(source, { name: "source" });
  const sink = scheduler.scope().operator(() => (clock.ms += 3), { activate: false });
  scheduler.flush();
  expect(view(JSON.stringify(timeline))).toEqual({
    slices: [
      ["in", "source", 1],
      ["in", "source", 1],
      ["[1]", "[1, 0]", 3000],
    ],
    arrows: [
      [0, 1],
      [1, 2],
    ],
  });
  expect(timeline.top("longestMs", 1)).toMatchObject([{ name: "[1, 0]", longestMs: 3 }]);
  expect(timeline.top("runs", 1)).toMatchObject([{ name: "source", runs: 2 }]);
});

test.each(['"}],\\', "</script><b>", "a\nb\0\u2028", "\ud800", "__proto__", ""])(
  "the name %j stays text",
  (name) => {
    const { timeline, scheduler } = traced();
    scheduler.scope({ name }).operator(() => {}, { name });
    scheduler.flush();
    const file = Buffer.from(JSON.stringify(timeline));
    expect(view(file.toString()).slices).toEqual([[name, name, 1]]);
  },
);

test("the program writes a trace, and prints the slowest and the most often run", async () => {
  const folder = mkdtempSync(join(tmpdir(), "timeline-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "trace.json");
  const { stdout } = await node("examples/run-pattern.ts", "timeline", file);
  expect(stdout).toMatch(/^slowest: "\w+", [\d.]+ ms\n.*most run: "read", 20 times\n/s);
  const { slices, arrows } = view(readFileSync(file, "utf8"));
  expect([slices.length, arrows.length]).toEqual([24, 23]);
});
