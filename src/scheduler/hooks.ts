// Calls `onDispose` hooks, one at a time. A hook may dispose anything, and the hooks that this
// brings on wait their turn. So children always come before their scope, and a chain of hooks takes
// no stack.

import { hasMethod } from "../common/checks.js";
import { generatorError, isGeneratorFunction, throwAll } from "./errors.js";
import type { Operator, SchedulerOptions } from "./types.js";

export interface Hook {
  readonly onDispose: () => unknown;
  /** The hook's operator. A scope's hook has none. */
  readonly operator?: Operator;
}

/** The hooks of one `dispose()`. */
interface Disposal {
  readonly hooks: readonly Hook[];
  readonly onError: SchedulerOptions["onError"];
  /** Called after the last of the hooks. */
  done(): void;
}

/** Set while a hook runs. The whole thread shares it, since a hook may dispose in another scheduler. */
let disposals: Disposal[] | undefined;

/** The outermost call runs all the hooks, and then throws their errors that no `onError` took. */
export function callHooks(disposal: Disposal): void {
  if (disposals !== undefined) return void disposals.push(disposal);
  const errors: unknown[] = [];
  disposals = [disposal];
  try {
    for (const { hooks, onError, done } of disposals) {
      for (const hook of hooks) {
        try {
          callHook(hook, onError);
        } catch (unhandled) {
          errors.push(unhandled);
        }
      }
      done();
    }
  } finally {
    disposals = undefined;
  }
  throwAll(errors, "dispose", "onDispose callbacks");
}

function callHook({ onDispose, operator }: Hook, onError: Disposal["onError"]): void {
  const report = onError && operator && ((error: unknown): void => onError(error, operator));
  try {
    if (isGeneratorFunction(onDispose)) throw generatorError("onDispose");
    const result = onDispose();
    if (report && hasMethod(result, "then")) Promise.resolve(result).catch(report);
  } catch (error) {
    if (report === undefined) throw error;
    report(error);
  }
}
