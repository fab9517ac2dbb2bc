import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../install.ts";
import { ON_WASM, copySample, project, runTool, runUsersTool, toCommonJs } from "../project.ts";

test.each(["node", "jsdom"])(
  "Jest runs every entry and the manual's fake-timer sample with no configuration, in %s",
  (environment) => {
    for (const file of ["report.js", "event-loop.js"]) toCommonJs(file);
    writeFileSync(join(project, "on-wasm.json"), JSON.stringify(ON_WASM));
    const files = ["entries.test.cjs", copySample("jest.test.cjs")];
    const flags = ["--json", "--runInBand", `--env=${environment}`, "--cacheDirectory=.cache"];
    const results = JSON.parse(runUsersTool("jest", ...flags, ...files));
    expect(results).toMatchObject({ numTotalTests: 6, numPassedTests: 6 });
  },
);

test("the manual's fake-timer sample passes under vitest", () => {
  const output = runTool("vitest", "run", "--reporter=tap-flat", copySample("vitest.test.js"));
  expect(output).toMatch(/^1\.\.1\nok 1 /m);
});

test("the manual's fake-timer sample passes under node:test", () => {
  const args = ["--test", "--test-reporter=tap", copySample("node.test.js")];
  expect(run(process.execPath, args, project)).toMatch(/^# pass 1$/m);
});
