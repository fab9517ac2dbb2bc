import { showFailure } from "../shared/notices.ts";
import type { Report } from "./report.ts";
import type { Order } from "./thread.ts";

/** The page's end of the storm in thread.ts. */
export class RemoteStorm {
  latest: Report | undefined;
  failed = false;
  readonly #thread = new Worker(new URL("./thread.js", import.meta.url), { type: "module" });
  readonly #listening = new AbortController();
  /** When each order that is still to be answered was sent. */
  readonly #sentAtMs: number[] = [];

  constructor(onReport: (report: Report) => void, onFailure: () => void) {
    const { signal } = this.#listening;
    const receive = ({ data }: MessageEvent<Report>): void => {
      this.#sentAtMs.shift();
      this.latest = data;
      onReport(data);
    };
    const fail = ({ message = "Its script did not load." }: ErrorEvent): void => {
      this.failed = true;
      showFailure(`The queues' thread failed. Press Reset to start again. ${message}`);
      onFailure();
    };
    this.#thread.addEventListener("message", receive, { signal });
    this.#thread.addEventListener("error", fail, { signal });
  }

  get isBusy(): boolean {
    return this.#sentAtMs.length > 0;
  }

  /** How long the oldest unanswered order has waited, or 0 if there is none. */
  get waitedMs(): number {
    return this.isBusy ? performance.now() - this.#sentAtMs[0] : 0;
  }

  send(order: Order): void {
    this.#sentAtMs.push(performance.now());
    this.#thread.postMessage(order);
  }

  /** Ends the thread, even in the middle of a step. Its queues and its own worker go with it. */
  dispose(): void {
    this.#listening.abort();
    this.#thread.terminate();
  }
}
