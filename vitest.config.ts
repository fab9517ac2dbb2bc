import { defineConfig, type TestProjectConfiguration } from "vitest/config";

const project = (
  name: string,
  include: string[],
  exclude: string[] = [],
): TestProjectConfiguration => ({
  test: {
    name,
    include,
    exclude,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // The built package runs as users get it, not through Vite.
    server: { deps: { external: [/\/(dist|build\/debug)\/[\w-]+\.js/] } },
  },
});

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      project("unit", ["test/**/*.test.ts"], ["test/{browser,package}/**"]),
      project("browser", ["test/browser/*.test.ts"]),
      project("package", ["test/package/*.test.ts"]),
    ],
  },
});
