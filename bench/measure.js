import { Bench } from "tinybench";

/** The value that a share `q` of `samples` does not exceed. */
export function quantile(samples, q) {
  return [...samples].sort((a, b) => a - b)[Math.max(0, Math.ceil(q * samples.length) - 1)];
}

/**
 * Times each of `tasks`, once a round and in turn, so that a slow spell of the machine hits them
 * all. Returns `{ ns, spread }` by name: the best round divided by `events`, and the median round
 * divided by the best.
 */
export function race(tasks, { events, rounds }) {
  const bench = new Bench({ time: 0, iterations: 1, warmup: false, throws: true });
  const samples = {};
  for (const [name, task] of Object.entries(tasks)) {
    // Without `async`, tinybench would call the task once more to find out.
    bench.add(name, task, { async: false });
    samples[name] = [];
  }
  for (let round = 0; round < rounds; round++) {
    bench.reset();
    for (const { name, result } of bench.runSync()) samples[name].push(result.latency.min);
  }
  const summarize = (ms) => ({
    ns: (Math.min(...ms) * 1e6) / events,
    spread: quantile(ms, 0.5) / Math.min(...ms),
  });
  return mapValues(samples, summarize);
}

export function mapValues(object, change) {
  return Object.fromEntries(
    Object.entries(object).map(([key, value]) => [key, change(value, key)]),
  );
}

/** An object with `valueFor(key)` under each of `keys`. */
export function keyed(keys, valueFor) {
  return Object.fromEntries(Array.from(keys, (key) => [key, valueFor(key)]));
}

/** A row for two times from one run, in nanoseconds. */
export function comparison(measure, ours, other) {
  return { measure, "ours ns": ours, "other ns": other, "other / ours": other / ours };
}
