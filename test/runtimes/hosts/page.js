// The scenario as a page. It posts its report to its own address, and goes where the answer says.

import { runScenario } from "../scenario/index.js";
import { startWebWorker } from "./start-web-worker.js";

const uncaught = new Promise((_, reject) => addEventListener("error", (e) => reject(e.error)));
const report = await Promise.race([runScenario([startWebWorker]), uncaught]).catch((error) => ({
  error: `${error}\n${error?.stack}`,
}));
const answer = await fetch(location.href, { method: "POST", body: JSON.stringify(report) });
const next = await answer.text();
if (next !== "") location.assign(next);
