import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { replay } from "../../examples/replay/replay.ts";
import { readTrace } from "../../examples/replay/trace.ts";
import { builds } from "../support/builds.ts";
import { ROOT } from "../support/host.ts";

const files = readdirSync(`${ROOT}/test/traces`).filter((file) => file.endsWith(".gz"));
const settings = [{}, { minThreshold: 1 }, { growthFactor: Infinity }];

describe.each(files)("%s", (file) => {
  const trace = readTrace(`${ROOT}/test/traces/${file}`);
  const questions = trace.events.filter(([kind]) => kind === "v" || kind === "x").length;

  test.each(builds)("$name gives Timely's answers at any threshold", ({ Activations }) => {
    for (const options of settings)
      expect(replay(new Activations(options), trace).answers).toBe(questions);
  });
});
