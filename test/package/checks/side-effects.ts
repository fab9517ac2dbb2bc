import { expect, test } from "vitest";
import { ENTRIES, bundle, runNode } from "../project.ts";

test("importing changes no global or built-in, and reads neither WebAssembly nor TextDecoder", () => {
  expect(runNode(["watch-import.js", ...ENTRIES])).toEqual({ changed: [], read: [] });
});

test("the import watcher notices a module that does have side effects", () => {
  const source = "globalThis.leak = 1; Array.prototype.at = null; new TextDecoder();";
  const { changed, read } = runNode(["watch-import.js", `data:text/javascript,${source}`]);
  expect(changed).toEqual(
    expect.arrayContaining(["globalThis.leak", "globalThis.Array.prototype.at"]),
  );
  expect(read).toEqual(["TextDecoder"]);
});

test.each(ENTRIES)("a bare import of %s bundles to nothing", async (entry) => {
  const { outputFiles } = await bundle(`import "${entry}";`, { minify: true });
  expect(outputFiles[0].text).toBe("");
});
