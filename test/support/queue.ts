// Reading a queue's answers into arrays.

export function active(queue) {
  const paths = [];
  queue.forEachActive((path) => paths.push(path));
  return paths;
}

export function extensions(queue, prefix) {
  const segments = [];
  queue.forExtensions(prefix, (segment) => segments.push(segment));
  return segments;
}

/** Activates `paths`, advances, and returns the active set. */
export function step(queue, paths = []) {
  for (const path of paths) queue.activate(path);
  queue.advance();
  return active(queue);
}

/** Steps until nothing is pending, and returns the paths of all those steps, in order. */
export function drain(queue) {
  const paths = [];
  while (queue.hasPending) paths.push(...step(queue));
  return paths;
}

/** A queue whose time is `clock.time`. */
export function onClock(Activations, options) {
  const clock = { time: 0 };
  return { clock, queue: new Activations({ now: () => clock.time, ...options }) };
}

/** Activates `pathFor(0)`, `pathFor(1)` and so on until one is refused. Returns those accepted. */
export function fill(queue, pathFor = (index) => [1, index]) {
  const accepted = [];
  for (;;) {
    const path = pathFor(accepted.length);
    try {
      queue.activate(path);
    } catch (error) {
      if (error.name === "CapacityError") return accepted;
      throw error;
    }
    accepted.push(path);
  }
}
