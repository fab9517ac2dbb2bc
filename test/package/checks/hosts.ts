// Hosts and frameworks that lack, freeze or wrap something that the package uses.

import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { ON_WASM, WITHOUT_REQUIRE_ESM, bundle, runNode, toCommonJs } from "../project.ts";

test("under --frozen-intrinsics, both builds run on Wasm", () => {
  expect(runNode(["--frozen-intrinsics", "program.js"])).toEqual(ON_WASM);
  const script = `console.log(JSON.stringify(require("./${toCommonJs("report.js")}").report()))`;
  const flags = ["--frozen-intrinsics", ...WITHOUT_REQUIRE_ESM, "--input-type=commonjs"];
  expect(runNode([...flags, "--eval", script])).toEqual(ON_WASM);
});

test("using, lowered by esbuild, disposes every kind of object where Symbol.dispose is missing", async () => {
  const options = { target: "es2022", format: "iife", globalName: "program" };
  const { outputFiles } = await bundle('export * from "./using.ts";', options);
  // A new context lacks the symbol that Node 20 adds. Later engines have it, so hide it as well.
  const script = `{
      const { dispose, asyncDispose, ...rest } = Object.getOwnPropertyDescriptors(Symbol);
      globalThis.Symbol = Object.defineProperties(Symbol.bind(), rest);
    }
    ${outputFiles[0].text}
    JSON.stringify([typeof Symbol.dispose, program.disposals()])`;
  const kinds = "token operator scope scheduler sender inbox queue pureQueue".split(" ");
  expect(JSON.parse(runInNewContext(script))).toEqual([
    "undefined",
    Object.fromEntries(kinds.map((kind) => [kind, true])),
  ]);
});

test("every kind of object works from inside Vue's reactive()", () => {
  const seen = { active: [1, 2, 3, 4, 5, 6, 7], runs: 1, disposed: true };
  expect(runNode(["vue.js"])).toEqual([seen, seen]);
});

test("where MessageChannel throws, run() still yields and an inbox still wakes its queue", () => {
  const script = `globalThis.MessageChannel = function () { throw new Error("not supported") };
    const { yieldsToHost, wakesThroughInbox } = await import("./event-loop.js");
    console.log(JSON.stringify([await yieldsToHost(), await wakesThroughInbox()]));`;
  expect(runNode(["--input-type=module", "--eval", script])).toEqual([true, [7]]);
});
