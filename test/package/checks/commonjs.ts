import { join } from "node:path";
import { expect, test } from "vitest";
import {
  ON_WASM,
  WITHOUT_REQUIRE_ESM,
  bundle,
  installed,
  runNode,
  toCommonJs,
} from "../project.ts";

test("the CommonJS build's four entries run, share their classes and use Wasm", () => {
  const script = `console.log(JSON.stringify({
    report: require("./${toCommonJs("report.js")}").report(),
    file: require.resolve("activation-queue"),
  }))`;
  expect(runNode([...WITHOUT_REQUIRE_ESM, "--input-type=commonjs", "--eval", script])).toEqual({
    report: ON_WASM,
    file: join(installed, "dist/cjs/index.js"),
  });
});

const ONE_COPY = { different: [], backends: ["wasm", "wasm"], instances: 1 };

test.runIf(process.features.require_module)(
  "where Node can require an ES module, require and import give the same classes and one Wasm instance",
  () => expect(runNode(["both-ways.cjs"])).toEqual(ONE_COPY),
);

test("a bundle that both requires and imports it holds one copy", async () => {
  const outfile = "bundled/both-ways.js";
  await bundle('import "./both-ways.cjs";', { outfile, write: true });
  expect(runNode([outfile])).toEqual(ONE_COPY);
});
