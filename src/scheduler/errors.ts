import { hasMethod, wrongNumber } from "../common/checks.js";
import { COPY_PATH } from "../queue/door.js";
import type { Operator } from "./types.js";

export interface Described {
  readonly name: string | undefined;
  readonly path: readonly number[];
  readonly parent?: Described | undefined;
}

/** A runaway error's message names at most this many operators. */
const MAX_NAMED = 10;

/** An operator's `path` is its user's to keep, and may have been changed. So this asks afresh. */
function pathOf(node: Described): readonly number[] {
  return (node as { [COPY_PATH]?(): number[] })[COPY_PATH]?.() ?? node.path;
}

/** For example `"sum" at [0, 1, 4] in "orders" > "eu"`. What has no name is left out. */
export function describe(node: Described): string {
  const { name, parent } = node;
  const scopes: string[] = [];
  for (let scope = parent; scope !== undefined; scope = scope.parent) {
    if (scope.name !== undefined) scopes.unshift(JSON.stringify(scope.name));
  }
  const place =
    `[${pathOf(node).join(", ")}]` + (scopes.length > 0 ? ` in ${scopes.join(" > ")}` : "");
  return name === undefined ? place : `${JSON.stringify(name)} at ${place}`;
}

/** An operator threw `cause`, and the scheduler has no `onError`. The step ran to its end. */
export class OperatorError extends Error {
  override name = "OperatorError";
  readonly path: readonly number[];

  constructor(operator: Described, cause: unknown) {
    const detail = cause instanceof Error ? cause.message : typeof cause === "string" ? cause : "";
    super(`operator ${describe(operator)} threw${detail && `: ${detail}`}`, { cause });
    this.path = pathOf(operator);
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

/** Throws if an operator's `result` shows that its `callback` is not a plain function. */
export function checkResult(callback: object, result: unknown): void {
  if (typeof result !== "object" && typeof result !== "function") return;
  if (hasMethod(result, "then")) {
    // The promise stays reachable as the cause. Its rejection must not also end the process.
    Promise.resolve(result).catch(() => {});
    throw new TypeError(
      "the callback returned a promise, but operators are synchronous: " +
        "start the work, and activate the operator when it settles",
      { cause: result },
    );
  }
  if (isGeneratorFunction(callback)) throw generatorError("the callback");
}

/** Whether calling `callback` would not run its body. This holds for async and bound ones too. */
export function isGeneratorFunction(callback: object): boolean {
  const tag = (callback as { [Symbol.toStringTag]?: unknown })[Symbol.toStringTag];
  return tag === "GeneratorFunction" || tag === "AsyncGeneratorFunction";
}

export function generatorError(name: string): TypeError {
  return new TypeError(
    `${name} is a generator function, so its body never runs: pass a plain function, ` +
      "which may call next() on a generator that you keep",
  );
}

/** Throws the one error of `errors`, or an `AggregateError` of several. Empties the list. */
export function throwAll(errors: unknown[], call: string, throwers: string): void {
  if (errors.length === 0) return;
  if (errors.length === 1) throw errors.pop();
  const message = `${call}: ${errors.length} ${throwers} threw`;
  throw new AggregateError(errors.splice(0), message);
}

export const DEFAULT_MAX_RANK = 2 ** 20;

export function wrongRank(operator: Described, rank: unknown, maxRank: number): Error {
  const rule = `an integer in [0, ${maxRank === DEFAULT_MAX_RANK ? "2^20" : maxRank}]`;
  return wrongNumber(`operator ${describe(operator)}`, "rank", rule, rank);
}
