// A page shows that it is loading, with its controls inert, until it starts or fails.

import { byId, setText } from "./dom.ts";

export function markStarted(): void {
  byId("loading").hidden = true;
  for (const part of document.querySelectorAll<HTMLElement>("[inert]")) part.inert = false;
}

export function showFailure(text: string): void {
  byId("loading").hidden = true;
  setText(byId("failure"), text);
  byId("failure").hidden = false;
}
