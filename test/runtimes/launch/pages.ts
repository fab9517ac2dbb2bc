// Serves the scenario to a browser, once under each set of headers, and collects the reports.

import { once } from "node:events";
import { createServer } from "node:http";
import { basename } from "node:path";
import { json } from "node:stream/consumers";
import { build } from "esbuild";

const HEADERS = {
  isolated: {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
  },
  plain: {},
  csp: { "Content-Security-Policy": "default-src 'self'" },
  "csp-wasm": { "Content-Security-Policy": "default-src 'self' 'wasm-unsafe-eval'" },
};

const HTML = `<!doctype html><script type="module" src="page.js"></script>`;

async function bundleScripts(project) {
  const { outputFiles } = await build({
    absWorkingDir: project,
    entryPoints: ["hosts/page.js", "hosts/web-worker.js"],
    outdir: "bundled",
    bundle: true,
    format: "esm",
    write: false,
  });
  return new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
}

/** Returns the first page's `url`, a promise of the `reports` by page, and `close()`. */
export async function servePages(project) {
  const scripts = await bundleScripts(project);
  const pages = Object.keys(HEADERS);
  const reports = {};
  const server = createServer(async (request, response) => {
    const [, page, file] = request.url.split("/");
    if (!pages.includes(page)) return response.writeHead(404).end();
    if (request.method === "GET") {
      const type = scripts.has(file) ? "text/javascript" : "text/html";
      response.writeHead(200, { ...HEADERS[page], "Content-Type": `${type}; charset=utf-8` });
      return response.end(scripts.get(file) ?? HTML);
    }
    reports[page] = await json(request);
    const next = pages[pages.indexOf(page) + 1];
    response.end(next && `/${next}/`);
    if (next === undefined) server.emit("reported");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/${pages[0]}/`,
    reports: once(server, "reported").then(() => reports),
    close: () => server.close().closeAllConnections(),
  };
}
