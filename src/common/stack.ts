// A stack overflow can strike at any call. An operator may recurse until it does, and the scheduler
// then goes on with the others. So a change that cannot be left half done first checks the stack, by
// making a call with many arguments.

/** 64 KiB of stack, in 3 µs. V8 needs 40 KiB to compile a function that has not run before. */
const DEEP_ARGUMENTS = 8192;

/** 2 KiB, which is enough for a short change whose code has been compiled. */
const SHALLOW_ARGUMENTS = 256;

/** After this many changes of one kind, their code counts as compiled. */
const WARM_UP_CHANGES = 256;

let deep: unknown[] | undefined;
let shallow: unknown[] | undefined;

function doNothing(): void {}

/** Throws the engine's own error unless there is enough stack for any of this package's work. */
export function checkStack(): void {
  Reflect.apply(doNothing, undefined, (deep ??= Array(DEEP_ARGUMENTS).fill(0)));
}

/** Checks the stack for one kind of change, which may be too short and frequent to pay for `checkStack`. */
export class StackGuard {
  #warmUps = 0;

  /** For a change that must be made. Throws the engine's own error. */
  check(isLong: boolean): void {
    if (isLong || this.#warmUps < WARM_UP_CHANGES) checkStack();
    else Reflect.apply(doNothing, undefined, (shallow ??= Array(SHALLOW_ARGUMENTS).fill(0)));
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
