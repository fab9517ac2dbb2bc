import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, runTool, runUsersTool } from "../project.ts";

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

test.each([
  ["node10", "commonjs", "cts", "dist/cjs/types"],
  ["node16", "node16", "cts", "dist/cjs/types"],
  ["node16", "node16", "mts", "dist/types"],
])(
  "TypeScript 5 checks all four entries under %s, with module %s, from a .%s file",
  (resolution, module, extension, folder) => {
    const file = `strict.${extension}`;
    copyFileSync(join(project, "strict.ts"), join(project, file));
    // verbatimModuleSyntax forbids `import` in CommonJS. An empty typeRoots keeps @types out.
    const flags = STRICT.filter((flag) => flag !== "--verbatimModuleSyntax");
    const settings = ["--lib", "es2022", "--moduleResolution", resolution, "--module", module];
    const files = runUsersTool("tsc", ...flags, ...settings, "--typeRoots", "none", file);
    expect(files).not.toMatch(/lib\.(dom|webworker)|@types\//);
    for (const entry of ["index", "pure", "scheduler/index", "threads/index"]) {
      expect(files).toContain(`activation-queue/${folder}/src/${entry}.d.ts`);
    }
  },
);
