import { pureBackend } from "../pure/pure-store.js";
import type { Backend } from "../store.js";
import { instantiateKernel } from "./kernel.js";
import { WasmStore } from "./wasm-store.js";

let backend: Backend | undefined;

/** The Wasm backend, or the pure one where Wasm cannot run. Wasm is tried once a thread. */
export function bestBackend(source: WebAssembly.Module | Uint8Array<ArrayBuffer>): Backend {
  try {
    if (backend === undefined) {
      instantiateKernel(source);
      backend = { name: "wasm", createStore: () => new WasmStore() };
    }
  } catch (fallbackReason) {
    // A CSP, an engine without Wasm and a capped address space each throw something different.
    backend = { ...pureBackend, fallbackReason };
  }
  return backend;
}
