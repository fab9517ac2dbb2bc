import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { bundleSite } from "../../examples/demos/site/bundle.ts";
import { serveFiles } from "../../examples/demos/site/server.ts";
import { launchChromium } from "./chromium.ts";

/** Long enough for a busy machine. Only a failing test waits it out. */
const PATIENCE_MS = 60_000;

const THREAD = "storm/thread.js";

/**
 * Gives a test file a browser, and returns `open(path, options)`, which serves the demos (or
 * `files`, less any that is `missing`) and resolves to a page, in which `init` runs first. In
 * the storm's thread, `threadInit` does. The file that is `delayed` waits for `page.release()`. A
 * test fails if its page logs an error or a warning, or asks another origin for anything.
 */
export function useBrowser() {
  let browser;
  let site;
  const opened = [];
  const problems = [];

  beforeAll(async () => {
    browser = await launchChromium();
    site = await bundleSite();
  });
  afterEach(async () => {
    for (const resource of opened.splice(0).reverse()) await resource.close();
    expect(problems.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  return async function open(path, options = {}) {
    const {
      files = site,
      missing,
      delayed,
      init,
      threadInit,
      viewport,
      hasTouch,
      ...serverOptions
    } = options;
    const served = new Map([...files].filter(([name]) => name !== missing));
    if (threadInit) {
      served.set(THREAD, `(${threadInit})();${Buffer.from(served.get(THREAD))}`);
    }
    const server = await serveFiles(served, serverOptions);
    opened.push(server);
    const page = await browser.newPage({ viewport, hasTouch });
    opened.push(page);
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => problems.push(String(error)));
    page.on("console", (message) => {
      if (missing && message.text().includes("404")) return;
      if (["error", "warning"].includes(message.type())) problems.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(server.url)) problems.push(`requested ${request.url()}`);
    });
    if (init) await page.addInitScript(init);
    if (delayed) {
      const released = new Promise((resolve) => (page.release = resolve));
      await page.route(server.url + delayed, (route) => released.then(() => route.continue()));
    }
    await page.goto(server.url + path, { waitUntil: delayed ? "commit" : "load" });
    return page;
  };
}

/** An `expect` that reads again until its matcher holds. */
export function eventually(read) {
  return expect.poll(read, { timeout: PATIENCE_MS });
}

export function field(page, card, name) {
  return page.locator(`#${card} [data-field="${name}"]`);
}

/** The value that a slider's label shows. */
export function readout(page, id) {
  return page.textContent(`output[for="${id}"]`);
}

/** The first whole number in an element's text. */
export async function numberIn(locator) {
  const text = await locator.textContent();
  return Number(text.replaceAll(",", "").match(/\d+/)?.[0]);
}

/** Sends a key to the control with this label, as a keyboard user would. */
export function press(page, label, key) {
  return page.getByLabel(label, { exact: true }).press(key);
}

export function push(page, name) {
  return page.getByRole("button", { name, exact: true }).press("Enter");
}

/** Which of the three line colours a chart's canvas holds at full strength. */
export function colorsDrawn(page, id) {
  return page.$eval(`#${id} canvas`, (canvas) => {
    // Chromium warns when one canvas is read twice, so this reads a copy.
    const { width, height } = canvas;
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const bytes = new DataView(copy.getImageData(0, 0, width, height).data.buffer);
    const pixels = new Set(
      Array.from({ length: width * height }, (_, index) => bytes.getUint32(4 * index)),
    );
    const style = getComputedStyle(canvas);
    return ["warm", "cool", "third"].filter((name) =>
      pixels.has(Number.parseInt(`${style.getPropertyValue(`--${name}`).slice(1)}ff`, 16)),
    );
  });
}
