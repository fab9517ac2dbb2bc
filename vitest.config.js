import { defineConfig } from "vitest/config";

const project = (name, include, exclude = []) => ({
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
      project("unit", ["test/**/*.test.js"], ["test/{browser,package}/**"]),
      project("browser", ["test/browser/*.test.js"]),
      project("package", ["test/package/*.test.js"]),
    ],
  },
});
