export { OperatorError, RunawayError } from "./errors.js";
export { Scheduler } from "./scheduler.js";
export type {
  Operator,
  OperatorOptions,
  RunInfo,
  RunOptions,
  SchedulerOptions,
  Scope,
  ScopeOptions,
} from "./types.js";
