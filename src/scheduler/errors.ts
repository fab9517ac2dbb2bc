import { formatPath } from "../common/path.js";

interface Named {
  readonly name: string | undefined;
  readonly path: readonly number[];
}

/** A runaway error names at most this many operators. */
const MAX_NAMED = 10;

export function describe({ name, path }: Named): string {
  return name === undefined ? formatPath(path) : `${JSON.stringify(name)} at ${formatPath(path)}`;
}

/** An operator threw `cause`, and the scheduler has no `onError`. The step ran to its end. */
export class OperatorError extends Error {
  override name = "OperatorError";
  readonly path: readonly number[];

  constructor(operator: Named, cause: unknown) {
    const detail = cause instanceof Error ? cause.message : typeof cause === "string" ? cause : "";
    super(`operator ${describe(operator)} threw${detail && `: ${detail}`}`, { cause });
    this.path = operator.path;
  }
}

export function asyncOperatorError(result: PromiseLike<unknown>): TypeError {
  // The promise stays reachable as the cause. Its rejection must not also end the process.
  Promise.resolve(result).catch(() => {});
  return new TypeError(
    "the callback returned a promise, but operators are synchronous: " +
      "start the work, and activate the operator when it settles",
    { cause: result },
  );
}

export function runawayError(steps: number, operators: readonly Named[]): Error {
  const names = operators.slice(0, MAX_NAMED).map(describe);
  if (operators.length > MAX_NAMED) names.push(`and ${operators.length - MAX_NAMED} more`);
  const list = names.length > 0 ? `Still active: ${names.join(", ")}. ` : "";
  return new Error(
    `flush: work is still pending after ${steps} steps. ${list}` +
      "Break the cycle, raise maxSteps, or use run() for work that never ends",
  );
}
