import { formatPath } from "../common/path.js";
import type { Operator } from "./types.js";

export interface Described {
  readonly name: string | undefined;
  readonly path: readonly number[];
  readonly parent?: Described | undefined;
}

/** A runaway error's message names at most this many operators. */
const MAX_NAMED = 10;

/** For example `"sum" at [0, 1, 4] in "orders" > "eu"`. What has no name is left out. */
export function describe({ name, path, parent }: Described): string {
  const scopes: string[] = [];
  for (let scope = parent; scope !== undefined; scope = scope.parent) {
    if (scope.name !== undefined) scopes.unshift(JSON.stringify(scope.name));
  }
  const place = formatPath(path) + (scopes.length > 0 ? ` in ${scopes.join(" > ")}` : "");
  return name === undefined ? place : `${JSON.stringify(name)} at ${place}`;
}

/** An operator threw `cause`, and the scheduler has no `onError`. The step ran to its end. */
export class OperatorError extends Error {
  override name = "OperatorError";
  readonly path: readonly number[];

  constructor(operator: Described, cause: unknown) {
    const detail = cause instanceof Error ? cause.message : typeof cause === "string" ? cause : "";
    super(`operator ${describe(operator)} threw${detail && `: ${detail}`}`, { cause });
    this.path = operator.path;
  }
}

/** `flush` took `maxSteps`, and work is still pending. None of it is dropped. */
export class RunawayError extends Error {
  override name = "RunawayError";
  /**
   * The operators that are still active: they ran again in the last step, or wait for the next.
   * Those that activate others, the likely causes, come first.
   */
  readonly operators: readonly Operator[];

  constructor(steps: number, operators: readonly Operator[]) {
    const names = operators.slice(0, MAX_NAMED).map(describe);
    if (operators.length > MAX_NAMED) names.push(`and ${operators.length - MAX_NAMED} more`);
    const list = names.length > 0 ? `Still active: ${names.join(", ")}. ` : "";
    super(
      `flush: work is still pending after ${steps} steps. ${list}` +
        "Break the cycle, raise maxSteps, or use run() for work that never ends",
    );
    this.operators = operators;
  }
}

export function asyncOperatorError(result: unknown): TypeError {
  // The promise stays reachable as the cause. Its rejection must not also end the process.
  Promise.resolve(result).catch(() => {});
  return new TypeError(
    "the callback returned a promise, but operators are synchronous: " +
      "start the work, and activate the operator when it settles",
    { cause: result },
  );
}
