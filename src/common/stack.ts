// A stack overflow can strike at any call. An operator may recurse until it does, and the scheduler
// then goes on with the others. So a change that cannot be left half done first checks the stack, by
// making a call with many arguments.

/** 64 KiB of stack, in 3 µs. V8 needs 40 KiB to compile a function that has not run before. */
const DEEP_ARGUMENTS = 8192;

/** 3 KiB, which is enough for a dozen nested calls of functions that have been compiled. */
const SHALLOW_ARGUMENTS = 384;

/** After this many short changes of one kind, their functions count as compiled. */
const WARM_UP_CHANGES = 256;

let deep: unknown[] | undefined;
let shallow: unknown[] | undefined;

function doNothing(): void {}

/** Throws the engine's own error unless there is enough stack for any of this package's work. */
export function checkStack(): void {
  Reflect.apply(doNothing, undefined, (deep ??= Array(DEEP_ARGUMENTS).fill(0)));
}

/** As `checkStack`, for a change that cannot meet a JavaScript function that has yet to be compiled. */
export function checkStackQuickly(): void {
  Reflect.apply(doNothing, undefined, (shallow ??= Array(SHALLOW_ARGUMENTS).fill(0)));
}

/**
 * Checks the stack for one kind of change, which may be too frequent to pay for `checkStack`. A change
 * is *short* only if it does not recurse deeply, and calls no function that earlier ones may have missed.
 */
export class StackGuard {
  #warmUps = 0;

  /** For a change that must be made. Throws the engine's own error. */
  check(isLong: boolean): void {
    if (isLong || this.#warmUps < WARM_UP_CHANGES) checkStack();
    else checkStackQuickly();
    if (this.#warmUps < WARM_UP_CHANGES) this.#warmUps++;
  }

  /** For tidying, which can wait for a later call. */
  allows(isLong: boolean): boolean {
    try {
      this.check(isLong);
      return true;
    } catch {
      return false;
    }
  }
}
