/** The page's end of the source in worker.js. */
export class WorkerSource {
  /** How many activations the worker has made on each handle. */
  sent = 0;
  #worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

  /** `shares` come from `SyncActivations.share`. */
  constructor(shares, paused) {
    this.#worker.addEventListener("message", ({ data }) => (this.sent = data));
    this.#worker.postMessage(
      { handles: shares.map(({ handle }) => handle), paused },
      shares.flatMap(({ transfer }) => transfer),
    );
  }

  setPaused(paused) {
    this.#worker.postMessage({ paused });
  }

  dispose() {
    this.#worker.terminate();
  }
}
