// Bundles the demos, and serves them on loopback.

import { parseArgs } from "node:util";
import { bundleSite } from "./site/bundle.ts";
import { runCommand } from "./site/command.ts";
import { serveFiles } from "./site/server.ts";

const DEFAULT_PORT = "4700";

const usage = `Usage: npm run demo -- [options]

  --port <number>  The port to listen on; 0 takes any free one. Default ${DEFAULT_PORT}.
  --no-isolation   Leave out the cross-origin isolation headers, as a plain file host does.
  --csp            Send "script-src 'self'", under which Wasm cannot be compiled.`;

const options = {
  port: { type: "string", default: DEFAULT_PORT },
  "no-isolation": { type: "boolean" },
  csp: { type: "boolean", default: false },
} as const;

await runCommand(usage, async () => {
  const { values } = parseArgs({ options });
  const port = Number(values.port);
  if (!/^\d+$/.test(values.port) || port > 65535) {
    throw new Error(`--port must be a whole number from 0 to 65535, got "${values.port}"`);
  }
  const isolated = !values["no-isolation"];
  const files = await bundleSite();
  const { url } = await serveFiles(files, { port, isolated, csp: values.csp }).catch(
    (cause: NodeJS.ErrnoException) => {
      if (cause.code !== "EADDRINUSE") throw cause;
      const advice = "Choose another, or take any free one with: npm run demo -- --port 0";
      throw new Error(`Port ${port} is in use. ${advice}`, { cause });
    },
  );
  console.log(`Front page    ${url}
The storm     ${url}storm/
Live queries  ${url}live-queries/

Cross-origin isolation is ${isolated ? "on" : "off"}. Press Ctrl+C to stop.`);
});
