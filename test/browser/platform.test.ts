import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { eventually, field, numberIn, press, push, useBrowser } from "./harness.ts";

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

    // The control agrees, and the explanation outlasts a restart.
    expect(await page.inputValue("#store")).toBe("pure");
    await press(page, "Store", "ArrowUp");
    await push(page, "Reset");
    await eventually(() => page.textContent("#backend")).toBe("Pure store");
    expect(await page.inputValue("#store")).toBe("pure");
    expect(await page.isVisible("#fallback")).toBe(true);
  });

  test("nothing overflows the window or its card, at any width", async () => {
    const page = await open(path);
    await eventually(() => progress(page)).toBeGreaterThan(0);
    for (const width of [320, 360, 480, 600, 860, 900, 960, 1280]) {
      await page.setViewportSize({ width, height: 740 });
      const overflowing = await page.$$eval(
        "html, .card, .control, .figures > div, .verdict",
        (all) =>
          all
            .filter((one) => one.scrollWidth > one.clientWidth)
            .map((one) => one.textContent.trim().slice(0, 40)),
      );
      expect(overflowing, `at ${width} px`).toEqual([]);
    }
  });

  test("after Back, every control has a label and says what runs", async () => {
    const page = await open(path);
    const controls = page.locator("input, select");
    const settings = () =>
      controls.evaluateAll((all) => all.map(({ value, ariaValueText }) => [value, ariaValueText]));
    const defaults = await settings();
    for (const control of await controls.all()) {
      expect(await control.evaluate((one) => one.labels.length)).toBe(1);
      await control.press("ArrowDown");
    }
    await eventually(() => page.textContent("#backend")).toBe("Pure store");

    await page.getByRole("link", { name: "activation-queue" }).click();
    await page.getByRole("heading", { name: "See the queue work" }).waitFor();
    await page.goBack();
    await eventually(() => page.textContent("#backend")).toBe("Wasm kernel");
    expect(await settings()).toEqual(defaults);
    expect(await page.getAttribute("#failure", "hidden")).toBe("");
  });

  test("the page says so if its script does not load", async () => {
    const page = await open(path, { missing: `${path}main.js` });
    await eventually(() => page.getByRole("alert").allTextContents()).toEqual([
      expect.stringContaining("script has not started"),
    ]);
    expect(await page.isVisible("#loading")).toBe(false);
  });

  test("while its script is on the way, the page says that it is loading", async () => {
    const page = await open(path, { delayed: `${path}main.js` });
    await page.locator("#loading").waitFor();
    expect(await page.getByRole("alert").count()).toBe(0);
    expect(await page.getAttribute(".controls", "inert")).toBe("");
    await page.getByRole("link", { name: "activation-queue" }).click({ trial: true });

    page.release();
    await eventually(() => progress(page)).toBeGreaterThan(0);
    expect(await page.locator("#loading:visible, #failure:visible, [inert]").count()).toBe(0);
  });

  test("the page says so if an error stops it", async () => {
    const page = await open(path);
    await page.evaluate(() =>
      dispatchEvent(new ErrorEvent("error", { error: new Error("no memory") })),
    );
    expect(await page.getByRole("alert").textContent()).toMatch(/hit an error.*no memory/);
  });
});

test("2,000 queues live at once, all on Wasm", async () => {
  const { outputFiles } = await build({
    stdin: { contents: 'export * from "activation-queue";', resolveDir: import.meta.dirname },
    bundle: true,
    globalName: "library",
    write: false,
    logLevel: "error",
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
