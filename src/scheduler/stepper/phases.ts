// The phases of a step, in an order that the stepper compares them by.

export const BETWEEN_STEPS = 0;

/** `run({ splitSteps: true })` has given the host a turn. */
export const PAUSED = 1;

/** The queue's `advance()` is running, which a subclass may extend. */
export const ADVANCING = 2;

/** Operators are running, and the hooks between them. */
export const RUNNING = 3;
