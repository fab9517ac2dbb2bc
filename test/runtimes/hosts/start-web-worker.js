export function startWebWorker() {
  const worker = new Worker(new URL("web-worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("error", ({ message }) => reportError(new Error(`worker: ${message}`)));
  // Only Bun has this.
  worker.unref?.();
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    finished() {
      worker.ref?.();
      return new Promise((resolve) => worker.addEventListener("message", resolve)).then(() =>
        worker.terminate(),
      );
    },
  };
}
