import type { ActivationQueue, Activator } from "activation-queue";
import type { Trace } from "./trace.ts";

/** The segments that `forExtensions` visits, or the paths of the active set. */
type Answer = (number | number[])[];

/** Makes a trace's calls on `queue`. Throws at the first answer that is not Timely's. */
export function replay(queue: ActivationQueue, { paths, events }: Trace) {
  const handles: Activator[] = [];
  const operators = new Set<number>();
  const totals = { activations: 0, answers: 0, peakBytes: 0 };

  for (const [position, [kind, subject, segments]] of events.entries()) {
    const answer: Answer = [];
    if (kind === "v") {
      totals.peakBytes = Math.max(totals.peakBytes, queue.stats().bytes);
      queue.advance();
      queue.forEachActive((path) => answer.push(path));
      const activePaths = subject.map((index) => paths[index]);
      checkAnswer(position, answer, activePaths);
      totals.answers++;
    } else if (kind === "x") {
      queue.forExtensions(paths[subject], (segment) => answer.push(segment));
      checkAnswer(position, answer, segments);
      totals.answers++;
    } else {
      if (kind === "a") queue.activate(paths[subject]);
      else (handles[subject] ??= queue.activator(paths[subject])).activate();
      operators.add(subject);
      totals.activations++;
    }
  }
  return { ...totals, operators: operators.size };
}

/** Names only the first difference, since an answer can hold a great many items. */
function checkAnswer(position: number, answer: Answer, recorded: Answer): void {
  for (let item = 0; item < Math.max(answer.length, recorded.length); item++) {
    const got = JSON.stringify(answer[item]) ?? "nothing";
    const expected = JSON.stringify(recorded[item]) ?? "nothing";
    if (got === expected) continue;
    throw new Error(
      `wrong answer at events[${position}], item ${item}: got ${got}, but the trace has ${expected}`,
    );
  }
}
