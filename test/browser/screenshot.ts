// Takes the manual's picture of the storm: node --import ./strip-types.js test/browser/screenshot.ts FILE

import { bundleSite } from "../../examples/demos/site/bundle.ts";
import { serveFiles } from "../../examples/demos/site/server.ts";
import { launchChromium } from "./chromium.ts";

const WIDTH = 1280;

const [path] = process.argv.slice(2);
if (!path) throw new Error("Name the file to write, such as docs/images/storm.png");

const server = await serveFiles(await bundleSite(), { isolated: true });
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: 1100 } });
  await page.goto(`${server.url}storm/`);
  // Just after the second step, there are two whole ramps and the operators are still lit.
  await page.waitForFunction(() => document.querySelector("#steps").textContent === "2");
  const { y, height } = await page.locator("section:has(#tree)").boundingBox();
  await page.screenshot({ path, clip: { x: 0, y: 0, width: WIDTH, height: y + height + 12 } });
} finally {
  await browser.close();
  await server.close();
}
