import { expect, test } from "vitest";
import { runTool } from "../project.ts";

const RESOLUTIONS = [
  ["nodenext", "nodenext"],
  ["bundler", "esnext"],
];

const STRICT = `--noEmit --target es2022 --strict --exactOptionalPropertyTypes
  --noUncheckedIndexedAccess --verbatimModuleSyntax --skipLibCheck false --listFiles`.split(/\s+/);

/** Throws with the compiler's errors, if any. Returns the files that it read. */
function typeCheck(file, lib, resolution, module) {
  const settings = ["--lib", lib, "--moduleResolution", resolution, "--module", module];
  return runTool("tsc", ...STRICT, ...settings, file);
}

test.each(RESOLUTIONS)(
  "under %s, all four entries type-check on es2022 alone, and either queue stands for the other",
  (resolution, module) => {
    const files = typeCheck("strict.ts", "es2022", resolution, module);
    expect(files).not.toMatch(/lib\.(dom|webworker)|@types\//);
  },
);

test.each(RESOLUTIONS)(
  "under %s, the DOM's postMessage takes share()'s transfer, and its AbortSignal is a signal",
  (resolution, module) => {
    expect(typeCheck("dom.ts", "es2022,dom", resolution, module)).toContain("lib.dom.d.ts");
  },
);
