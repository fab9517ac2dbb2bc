/** Makes a trace's calls on `queue`. Throws at the first answer that is not Timely's. */
export function replay(queue, { paths, events }) {
  const handles = [];
  const operators = new Set();
  const totals = { activations: 0, answers: 0, peakBytes: 0 };

  for (const [position, [kind, subject, segments]] of events.entries()) {
    if (kind === "a" || kind === "h") {
      if (kind === "a") queue.activate(paths[subject]);
      else (handles[subject] ??= queue.activator(paths[subject])).activate();
      operators.add(subject);
      totals.activations++;
      continue;
    }

    const answer = [];
    const record = (item) => answer.push(item);
    if (kind === "v") {
      totals.peakBytes = Math.max(totals.peakBytes, queue.stats().bytes);
      queue.advance();
      queue.forEachActive(record);
    } else {
      queue.forExtensions(paths[subject], record);
    }
    const got = JSON.stringify(answer);
    const expected = JSON.stringify(kind === "v" ? subject.map((index) => paths[index]) : segments);
    if (got !== expected) {
      throw new Error(
        `wrong answer at events[${position}]: got ${got}, but the trace has ${expected}`,
      );
    }
    totals.answers++;
  }
  return { ...totals, operators: operators.size };
}
