export type { SharedHandle, SyncHandle, TransportName } from "./transport.js";
export {
  SyncActivations,
  type ShareOptions,
  type SyncActivationsOptions,
} from "./sync-activations.js";
export { SyncActivator } from "./sync-activator.js";
