import { byId, setText } from "./dom.ts";

/**
 * Hides the notice that the script has not started, which the page shows unless told otherwise.
 * The notice comes back with any error that is not caught, since the figures may then be stale.
 */
export function markStarted(): void {
  const notice = byId("failure");
  const report = (reason: unknown) => {
    setText(notice, `This page hit an error. Reload it to start again. ${String(reason)}`);
    notice.hidden = false;
  };
  notice.hidden = true;
  addEventListener("error", ({ error }) => error && report(error));
  addEventListener("unhandledrejection", ({ reason }) => report(reason));
}
