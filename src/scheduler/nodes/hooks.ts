// Calls `onDispose` hooks, one at a time. A hook may dispose anything, and the hooks that this brings
// on wait their turn. So children always come before their scope, and a chain takes no stack.

import { hasMethod } from "../../common/checks.js";
import { generatorError, isGeneratorFunction } from "../errors.js";
import { throwAll } from "../stepper/stepper.js";
import type { SchedulerOptions } from "../types.js";
import type { Hook } from "./node.js";

/** The hooks of one `dispose()`. */
export interface Disposal {
  readonly hooks: readonly Hook[];
  readonly onError: SchedulerOptions["onError"];
  /** Called after the last of the hooks. */
  done(): void;
}

/** Set while a hook runs. There is one for the thread, since a chain may pass through any scheduler. */
let line: Disposal[] | undefined;

/** Unless a hook is running, throws what the hooks have thrown and no `onError` took. */
export function callHooks(disposal: Disposal): void {
  if (line !== undefined) return void line.push(disposal);
  const errors: unknown[] = [];
  line = [disposal];
  try {
    for (const { hooks, onError, done } of line) {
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
    line = undefined;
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
