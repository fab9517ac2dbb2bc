// Runs before a page's own script, and reports its failures. It is a classic script, since a page
// at a file: address cannot load modules, and not inline, since a strict CSP would forbid that.

import { find } from "./dom.ts";
import { showFailure } from "./notices.ts";

const showError = (reason: unknown): void =>
  showFailure(`This page hit an error. Reload it to start again. ${String(reason)}`);

find('script[type="module"]').addEventListener("error", () =>
  showFailure(
    "This page's script has not started, because it did not load. Reload to try again. " +
      "The page needs a web server: it cannot run from a file: address.",
  ),
);
addEventListener("error", ({ error }) => error && showError(error));
addEventListener("unhandledrejection", ({ reason }) => showError(reason));
