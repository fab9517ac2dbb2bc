import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { eventually, field, numberIn, useBrowser } from "./harness.ts";

const open = useBrowser();

describe.each([
  ["storm/", (page) => numberIn(field(page, "compacting", "compactions"))],
  ["live-queries/", (page) => numberIn(field(page, "scheduled", "visits"))],
])("%s", (path, progress) => {
  test("under script-src 'self' the library falls back to the pure store, and the page says so", async () => {
    const page = await open(path, { csp: true });
    await eventually(() => progress(page)).toBeGreaterThan(0);
    expect(await page.textContent("#backend")).toBe("Pure store");
    expect(await page.isVisible("#fallback")).toBe(true);
    expect(await field(page, "fallback", "reason").textContent()).toContain("CompileError");
  });

  test("the page fits a phone, and every control has a label", async () => {
    const page = await open(path, { viewport: { width: 360, height: 740 } });
    await eventually(() => progress(page)).toBeGreaterThan(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const labels = await page.$$eval("input, select", (all) => all.map((one) => one.labels.length));
    expect(new Set(labels)).toEqual(new Set([1]));
  });
});

test("2,000 queues live at once, all on Wasm", async () => {
  const { outputFiles } = await build({
    stdin: { contents: 'export * from "activation-queue";', resolveDir: import.meta.dirname },
    bundle: true,
    globalName: "library",
    write: false,
  });
  const files = new Map([
    ["index.html", '<link rel="icon" href="data:,"><script src="library.js"></script>'],
    ["library.js", outputFiles[0].contents],
  ]);
  const page = await open("", { files });

  const seen = await page.evaluate(() => {
    const queues = Array.from({ length: 2000 }, () => new window.library.Activations());
    for (const last of [2, 1, 2]) queues.forEach((queue, index) => queue.activate([index, last]));
    for (const queue of queues) queue.advance();
    return queues.map((queue) => {
      const active = [];
      queue.forEachActive((path) => active.push(path.join()));
      return { backend: queue.backend, active };
    });
  });
  expect(seen).toEqual(
    Array.from({ length: 2000 }, (_, i) => ({ backend: "wasm", active: [`${i},1`, `${i},2`] })),
  );
});
