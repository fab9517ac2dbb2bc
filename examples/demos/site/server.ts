import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import type { Site } from "./bundle.ts";

const HOST = "127.0.0.1";

const CONTENT_TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".map": "application/json",
  ".svg": "image/svg+xml",
};

const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** Without 'wasm-unsafe-eval', this policy forbids compiling Wasm. */
const STRICT_CSP = { "Content-Security-Policy": "script-src 'self'" };

/** Serves `files` on loopback. Port 0 takes any free port. */
export async function serveFiles(
  files: Site,
  { port = 0, isolated = false, csp = false } = {},
): Promise<{ url: string; close(): Promise<void> }> {
  const headers = {
    "Cache-Control": "no-store",
    ...(isolated && ISOLATION),
    ...(csp && STRICT_CSP),
  };
  const server = createServer((request, response) => {
    const [path] = (request.url ?? "/").split("?");
    const name = path.replace(/\/$/, "/index.html").slice(1);
    if (files.has(name)) {
      const type = `${CONTENT_TYPES[extname(name)] ?? "text/plain"}; charset=utf-8`;
      response.writeHead(200, { ...headers, "Content-Type": type }).end(files.get(name));
    } else if (files.has(`${name}/index.html`)) {
      response.writeHead(302, { Location: `/${name}/` }).end();
    } else {
      response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found\n");
    }
  });
  await once(server.listen(port, HOST), "listening");
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}
