import type { SharedHandle } from "activation-queue/threads";
import type { Command } from "./worker.ts";

/** The queues' end of the source in worker.ts. */
export class WorkerSource {
  /** How many activations the worker has made on each handle. */
  sent = 0;
  /** Whether the worker's script failed to load, or threw. */
  failed = false;
  readonly #worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

  /** `shares` come from `SyncActivations.share`. */
  constructor(shares: SharedHandle[], paused: boolean) {
    this.#worker.addEventListener(
      "message",
      ({ data }: MessageEvent<number>) => (this.sent = data),
    );
    this.#worker.addEventListener("error", () => (this.failed = true));
    this.#worker.postMessage(
      { handles: shares.map(({ handle }) => handle), paused } satisfies Command,
      shares.flatMap(({ transfer }) => transfer),
    );
  }

  setPaused(paused: boolean): void {
    this.#worker.postMessage({ paused } satisfies Command);
  }
}
