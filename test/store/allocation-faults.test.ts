// Makes each allocation of a mixed workload fail in turn. This file has its own copy of the kernel.

import { afterAll, describe, expect, test, vi } from "vitest";
import { builds } from "../support/builds.ts";
import { scenario } from "../support/host.ts";
import { SHAPES, range, sortedDistinct, spell } from "../support/paths.ts";
import { active, onClock, step } from "../support/queue.ts";
import { seeded } from "../support/random.ts";

let allocations = 0;
let fails = () => false;

// The kernel allocates only in `resizeBlock`, and reports failure as 0.
const { Instance } = WebAssembly;
vi.spyOn(WebAssembly, "Instance").mockImplementation(function (...args) {
  const { exports } = new Instance(...args);
  const resizeBlock = (start, oldBytes, newBytes, ...rest) =>
    newBytes > oldBytes && fails(allocations++)
      ? 0
      : exports.resizeBlock(start, oldBytes, newBytes, ...rest);
  return { exports: { ...exports, resizeBlock } };
});

// The pure store allocates only typed arrays.
const construct = (Type, args) => {
  if (typeof args[0] === "number" && args[0] > 0 && fails(allocations++))
    throw new RangeError("Array buffer allocation failed");
  return new Type(...args);
};
/** The real class, for arrays that the test itself makes. */
const Segments = Uint32Array;
const { slice } = Uint32Array.prototype;
vi.spyOn(Uint32Array.prototype, "slice").mockImplementation(function (start, end) {
  construct(Uint32Array, [end - start]);
  return slice.call(this, start, end);
});
vi.stubGlobal("Uint32Array", new Proxy(Uint32Array, { construct }));
afterAll(() => void vi.unstubAllGlobals());

/** Runs the workload on two queues, checking every delivery. Returns how many calls were refused. */
function runWorkload({ Activations, CapacityError }) {
  const below = seeded(5);
  const shapes = Object.values(SHAPES);
  const sides = range(2, () => ({
    ...onClock(Activations, { minThreshold: 64 }),
    direct: [],
    offered: [],
    timed: new Set(),
  }));
  let refused = 0;

  const deliver = (side) => {
    side.clock.time++;
    const delivered = new Set(step(side.queue).map(spell));
    expect(side.direct.filter((path) => !delivered.has(path))).toEqual([]);
    const direct = new Set([...side.direct.splice(0), ...side.offered.splice(0)]);
    expect([...delivered].filter((path) => !side.timed.delete(path) && !direct.has(path))).toEqual(
      [],
    );
  };

  /** A refused batch may have got in halfway, so its paths may be delivered, but need not be. */
  const sendBatch = (side, path) => {
    const prefix = path.slice(0, -1);
    const segments = [path.at(-1), 2 ** 31, 300, 5, 300];
    const paths = segments.map((segment) => spell([...prefix, segment]));
    side.offered.push(...paths);
    side.queue.activateExtensions(prefix, Segments.from(segments));
    side.direct.push(...paths);
  };

  for (let round = 0; round < 12; round++) {
    const side = sides[round % 2];
    for (let i = 0; i < 40 * round; i++) {
      const path = shapes[below(shapes.length)](below);
      try {
        if (i % 7 === 0) side.queue.activateAfter([1000 + round, i, ...path], 1);
        else if (i % 7 === 1) side.queue.activator(path).activate();
        else if (i % 49 === 2 && path.length > 0) sendBatch(side, path);
        else side.queue.activate(path);
        if (i % 7 === 0) side.timed.add(spell([1000 + round, i, ...path]));
        else side.direct.push(spell(path));
      } catch (error) {
        expect(error).toBeInstanceOf(CapacityError);
        refused++;
      }
    }
    if (round % 5 === 4) side.queue.compact();
    deliver(side);
  }

  fails = () => false;
  const afterwards = range(300, () => SHAPES.mixed(below));
  for (const side of sides) {
    while (side.queue.hasPending) deliver(side);
    expect(side.timed.size).toBe(0);
    expect(step(side.queue, afterwards)).toEqual(sortedDistinct(afterwards));
    side.queue.dispose();
  }
  return refused;
}

describe.each(builds)("$name", (build) => {
  test.each([
    ["once", (turn) => (index) => index === turn, false],
    ["with its retry", (turn) => (index) => index === turn || index === turn + 1, true],
    ["with all that follow", (turn) => (index) => index >= turn, true],
  ])("each allocation fails %s, and nothing accepted is lost", (_, plan, mustRefuse) => {
    const bystander = new build.Activations();
    const held = step(bystander, [[1], range(30)]);
    allocations = 0;
    expect(runWorkload(build)).toBe(0);
    const total = allocations;
    expect(total).toBeGreaterThan(30);

    let refused = 0;
    for (let turn = 0; turn < total; turn++) {
      allocations = 0;
      fails = plan(turn);
      refused += runWorkload(build);
    }
    if (mustRefuse) expect(refused).toBeGreaterThan(0);
    expect(active(bystander)).toEqual(held);
  });
});

test.each(["release", "debug"])(
  "the %s kernel survives a linear memory that runs out",
  async (kernel) => {
    const rounds = await scenario("memory", ["exhaust", kernel], ["--wasm-max-mem-pages=128"]);
    expect(rounds).toHaveLength(4);
    for (const { error, accepted, delivered, bystander } of rounds) {
      expect(error).toMatch(/^CapacityError: .*memory has run out; call dispose\(\)/);
      expect([delivered, bystander]).toEqual([accepted, [[1, 2]]]);
      expect(accepted).toBeGreaterThan(50_000);
    }
  },
);

test("a large block is had even if there is no address space for its ballast", () => {
  const queue = new builds[0].Activations({ growthFactor: Infinity });
  const prefix = range(201, () => 2 ** 31);
  const segments = Segments.from(range(40_000));
  let refusals = 0;
  const refuse = () => {
    refusals++;
    throw new RangeError("Array buffer allocation failed");
  };
  const RealBuffer = ArrayBuffer;
  const trap = { construct: refuse };
  vi.stubGlobal("ArrayBuffer", new Proxy(RealBuffer, trap));
  try {
    queue.activateExtensions(prefix, segments);
  } finally {
    vi.stubGlobal("ArrayBuffer", RealBuffer);
  }
  expect([refusals, queue.stats().pending]).toEqual([1, segments.length]);
  queue.dispose();
});
