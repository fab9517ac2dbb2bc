import { readFileSync, readdirSync } from "node:fs";
import { defineConfig, type TestProjectConfiguration } from "vitest/config";

const TESTS = new URL("test/", import.meta.url);

/** These try every case there is, so they have no small size. */
const EXHAUSTIVE = ["test/store/allocation-faults.test.ts"];

/** These have a small size and a full one. */
const SIZED = readdirSync(TESTS, { recursive: true, encoding: "utf8" })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".test.ts"))
  .filter((file) => readFileSync(new URL(file, TESTS), "utf8").includes("/support/sizes.ts"))
  .map((file) => `test/${file}`);

const project = (
  name: string,
  include: string[],
  exclude: string[] = [],
): TestProjectConfiguration => ({
  test: {
    name,
    include,
    exclude,
    env: { FULL_SIZE: String(name === "long") },
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // The built package runs as users get it, not through Vite.
    server: { deps: { external: [/\/(dist|build\/debug)\/[\w-]+\.js/] } },
  },
});

export default defineConfig({
  test: {
    maxWorkers: "100%",
    globalSetup: "test/support/compile-programs.ts",
    projects: [
      project("unit", ["test/**/*.test.ts"], ["test/{browser,package}/**", ...EXHAUSTIVE]),
      project("long", [...SIZED, ...EXHAUSTIVE]),
      project("browser", ["test/browser/*.test.ts"]),
      project("package", ["test/package/*.test.ts"]),
    ],
  },
});
