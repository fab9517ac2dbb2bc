// What each entry point that has an `Activations` exports besides that class.

export { CapacityError } from "./common/allocation.js";
export type { Path } from "./common/path.js";
export { AckActivator } from "./handles/ack-activator.js";
export type { Activatable } from "./handles/activatable.js";
export { ActivateOnDrop } from "./handles/activate-on-drop.js";
export { Activator } from "./queue/activator.js";
export type { ActivationsOptions } from "./queue/options.js";
export type { ActivationQueue, ActivationStats } from "./queue/types.js";
