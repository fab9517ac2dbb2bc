import { createRequire } from "node:module";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { serveFiles } from "../../../examples/demos/site/server.ts";
import { launchChromium } from "../../browser/chromium.ts";
import { ON_WASM, bundle, tools } from "../project.ts";

describe("in Chromium", () => {
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());

  /** Opens an empty, cross-origin isolated page beside `script.js`. */
  async function openBeside(script) {
    const server = await serveFiles(
      new Map([
        ["index.html", "<!doctype html>"],
        ["script.js", script],
      ]),
      { isolated: true },
    );
    onTestFinished(() => server.close());
    const page = await browser.newPage();
    await page.goto(server.url);
    return page;
  }

  test("an AudioWorklet runs all four entries, on Wasm", async () => {
    const { outputFiles } = await bundle(`import { report } from "./report.js";
      const host = [typeof TextDecoder, typeof atob, typeof performance, typeof setTimeout];
      const seen = { report: report(), host };
      registerProcessor("reporter", class extends AudioWorkletProcessor {
        constructor() { super(); this.port.postMessage(JSON.stringify(seen)); }
        process() { return false; }
      });`);
    const page = await openBeside(outputFiles[0].text);
    const seen = await page.evaluate(async () => {
      const context = new OfflineAudioContext(1, 128, 44_100);
      await context.audioWorklet.addModule("script.js");
      const { port } = new AudioWorkletNode(context, "reporter");
      port.start();
      return new Promise((resolve) => port.addEventListener("message", (e) => resolve(e.data)));
    });
    expect(JSON.parse(seen)).toEqual({ report: ON_WASM, host: Array(4).fill("undefined") });
  });

  test.each(["windows-1252", "shift_jis"])(
    "the kernel survives Terser, in a script that is read as %s",
    async (charset) => {
      const { outputFiles } = await bundle(
        `import { report } from "./report.js";
        globalThis.seen = JSON.stringify({ report: report(), canary: "é" });`,
        { format: "iife", target: "es2022" },
      );
      const { minify } = createRequire(join(tools, "package.json"))("terser");
      const { code } = await minify(outputFiles[0].text);
      const page = await openBeside(code);
      const contentType = `text/javascript; charset=${charset}`;
      await page.route("**/script.js", (route) => route.fulfill({ contentType, body: code }));
      await page.addScriptTag({ url: "script.js" });
      const { report, canary } = JSON.parse(await page.evaluate("seen"));
      expect(canary).not.toBe("é");
      expect(report).toEqual(ON_WASM);
    },
  );
});
