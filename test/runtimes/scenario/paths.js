import { expectEqual, step } from "./helpers.js";

const GROUPS = 20_000;

/** A prime, so that stepping by it visits every index once, out of order. */
const STRIDE = 7919;

/** Far above the kernel's initial memory, so a queue this large has grown it. */
const GROWN_BYTES = 2 ** 21;

/** Short and long paths under `[group]`, in their known order. */
function pathsOf(group) {
  const long = [group, 10, ...Array.from({ length: 12 }, (_, i) => 2 ** 32 - 1 - i)];
  return [[group], [group, 2], [group, 10], long, [group, 2 ** 32 - 1]];
}

function fill(queue, paths) {
  for (let i = 0; i < 3 * paths.length; i++) queue.activate(paths[(i * STRIDE) % paths.length]);
}

export function sortsAndCollapsesAcrossGrowth(Activations) {
  const paths = Array.from({ length: GROUPS }, (_, group) => pathsOf(group)).flat();
  const [queue, other] = [new Activations(), new Activations()];

  // The other queue grows the memory in the middle of this one's query.
  fill(queue, pathsOf(7));
  queue.advance();
  const segments = [];
  queue.forExtensions([7], (segment) => {
    if (segments.push(segment) === 1) fill(other, paths);
  });
  expectEqual("extensions across growth", segments, [2, 10, 2 ** 32 - 1]);

  const { bytes, pending, compactions } = other.stats();
  expectEqual("storage grew", bytes > GROWN_BYTES, true);
  expectEqual("repeats collapsed early", compactions > 0 && pending <= 2 * paths.length, true);
  const active = step(other);
  expectEqual("active paths", active.length, paths.length);
  active.forEach((path, i) => expectEqual(`active path ${i}`, path, paths[i]));

  queue.dispose();
  other.dispose();
}

export function takesBatchesOfExtensions(Activations) {
  const queue = new Activations();
  const dense = Uint32Array.from({ length: 3 * GROUPS }, (_, i) => (i * STRIDE) % GROUPS);
  queue.activateExtensions([1], dense);
  queue.activateExtensions([2], [2 ** 32 - 1, 5, 2 ** 31, 5]);
  queue.advance();
  const ascending = Array.from({ length: GROUPS }, (_, i) => i);
  expectEqual("a dense batch", [...queue.extensions([1])], ascending);
  expectEqual("a sparse batch", [...queue.extensions([2])], [5, 2 ** 31, 2 ** 32 - 1]);
  queue.dispose();
}
