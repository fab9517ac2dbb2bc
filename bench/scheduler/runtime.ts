// What the loads need of a scheduler. The peers `declare` the fields that their constructors set,
// for the reason given in ../queue/queue.ts.

/** A clock that a load moves by hand, in milliseconds. */
export interface Clock {
  time: number;
}

export interface Operator {
  activate(): void;
}

export interface Scope<O = Operator> {
  scope(): Scope<O>;
  operator(run: () => void, options?: { activate: boolean; rank: number }): O;
  dispose(): void;
}

/** Runs the active operators in order, and in the same step when an earlier one asks. */
export interface Runtime<O = Operator> {
  readonly clock: Clock;
  scope(): Scope<O>;
  step(): unknown;
}

export interface TimedOperator extends Operator {
  activateAfter(ms: number): void;
  activateWithin(ms: number): void;
  debounce(ms: number): void;
  cancelTimers(): void;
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

/** A runtime whose operators can also be woken by timers, paths, threads and keys. */
export interface WakeRuntime extends Runtime<TimedOperator> {
  /** Takes the number of a scope, and that of an operator in it. */
  activatePath(path: number[]): void;
  /** A handle for the first `extensions` operators of the scope with that number. */
  share(scope: number, extensions: number): Sender;
  keys(visit: Visit): Keys;
  /** For keys below `count` whose deadlines only move later. They may be visited in any order. */
  denseKeys(visit: Visit, count: number): TimedKeys;
}
