import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { replay } from "../../examples/replay/replay.ts";
import { readTrace } from "../../examples/replay/trace.ts";
import { builds } from "../support/builds.ts";
import { ROOT } from "../support/host.ts";
import { FULL_SIZE } from "../support/sizes.ts";

const files = readdirSync(`${ROOT}/test/traces`).filter((file) => file.endsWith(".gz"));
const settings = [{}, { minThreshold: 1 }, { growthFactor: Infinity }];

/** At the small size, a trace meets each build once and each setting once, in pairs that rotate. */
const pairs = (turn) =>
  builds.map((build, index) => ({
    ...build,
    chosen: FULL_SIZE ? settings : [settings[(turn + index) % settings.length]],
  }));

describe.each(files)("%s", (file) => {
  const trace = readTrace(`${ROOT}/test/traces/${file}`);
  const questions = trace.events.filter(([kind]) => kind === "v" || kind === "x").length;

  test.each(pairs(files.indexOf(file)))(
    "$name gives Timely's answers at any threshold",
    ({ Activations, chosen }) => {
      for (const options of chosen)
        expect(replay(new Activations(options), trace).answers).toBe(questions);
    },
  );
});
