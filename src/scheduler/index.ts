export { OperatorError } from "./errors.js";
export { Scheduler } from "./scheduler.js";
export type { NameOptions, Operator, RunOptions, SchedulerOptions, Scope } from "./types.js";
