// What the loads of timers, keys, ranks, raw paths and threads need of a scheduler.

/** A clock that a load moves by hand, in milliseconds. */
export interface Clock {
  time: number;
}

export interface Operator {
  activate(): void;
  activateAfter(ms: number): void;
  activateWithin(ms: number): void;
  debounce(ms: number): void;
  cancelTimers(): void;
}

export interface Scope {
  operator(run: () => void, options: { activate: false; rank: number }): Operator;
}

/** The sending end of a thread handle. */
export interface Sender {
  activateExtension(segment: number): unknown;
}

export type Visit = (key: number) => void;

/** Keys that each have a deadline. */
export interface TimedKeys {
  debounce(key: number, ms: number): void;
}

/** An operator that visits its active keys in its turn, in ascending order. */
export interface Keys extends TimedKeys {
  activate(key: number): void;
  activateEach(keys: Uint32Array): void;
}

export interface Runtime {
  readonly clock: Clock;
  scope(): Scope;
  step(): unknown;
  /** Takes the number of a scope, and that of an operator in it. */
  activatePath(path: number[]): void;
  /** A handle for the first `extensions` operators of the scope with that number. */
  share(scope: number, extensions: number): Sender;
  keys(visit: Visit): Keys;
  /** For keys below `count` whose deadlines only move later. They may be visited in any order. */
  denseKeys(visit: Visit, count: number): TimedKeys;
}
