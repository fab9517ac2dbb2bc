import { checkStack } from "../../common/stack.js";
import { pureBackend } from "../pure/pure-store.js";
import type { Backend } from "../store.js";
import { blockBytes } from "./ballast.js";
import { instantiateKernel } from "./kernel.js";
import { WasmStore } from "./wasm-store.js";

/**
 * While the thread's blocks take more than this, new queues take the pure store, which the collector
 * frees unaided. A dropped queue's block waits for a finalizer, and microtasks give those no turn.
 * This is half of the kernel's memory.
 */
const BUDGET_MIB = 1024;

/** The same, on a host that has no finalizers, and so never frees a dropped queue's block. */
const BUDGET_WITHOUT_FINALIZERS_MIB = 32;

let backend: Backend | undefined;

/** The backend for a new queue: Wasm, if that runs here and has room. Wasm is tried once a thread. */
export function bestBackend(source: WebAssembly.Module | Uint8Array<ArrayBuffer>): Backend {
  try {
    if (backend === undefined) {
      instantiateKernel(source);
      backend = { name: "wasm", createStore: () => new WasmStore() };
    }
  } catch (fallbackReason) {
    // A stack overflow is the caller's own error, and must not decide for the whole thread.
    checkStack();
    // A CSP, an engine without Wasm and a capped address space each throw something different.
    backend = { ...pureBackend, fallbackReason };
  }
  const budgetMib =
    typeof FinalizationRegistry === "function" ? BUDGET_MIB : BUDGET_WITHOUT_FINALIZERS_MIB;
  if (blockBytes() <= budgetMib * 2 ** 20) return backend;
  const fallbackReason = new Error(
    `this thread's queues hold over ${budgetMib} MiB of Wasm memory; ` +
      "call dispose() on those that you are done with",
  );
  return { ...pureBackend, fallbackReason };
}
