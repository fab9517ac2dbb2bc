// The scenario's helpers. It runs where there is neither vitest nor node:assert.

export function expectEqual(what, actual, expected) {
  const [got, wanted] = [actual, expected].map((value) => String(JSON.stringify(value)));
  if (got === wanted) return;
  throw new Error(`${what}: expected ${wanted.slice(0, 200)}, got ${got.slice(0, 200)}`);
}

/** Advances `queue`, and returns its active paths. */
export function step(queue) {
  const paths = [];
  queue.advance();
  queue.forEachActive((path) => paths.push(path));
  return paths;
}

export function abortSoon() {
  const controller = new AbortController();
  setTimeout(() => controller.abort());
  return controller.signal;
}
