export { OperatorError } from "./errors.js";
export { Scheduler } from "./scheduler.js";
export type { Operator, RunOptions, SchedulerOptions, Scope } from "./types.js";
