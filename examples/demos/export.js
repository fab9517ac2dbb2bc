// Writes the demos as a static folder, for any file host.

import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { bundleSite } from "./site/bundle.js";
import { runCommand } from "./site/command.js";

const DEFAULT_FOLDER = "build/demos";

/** Marks a folder as an earlier export, whose files may be overwritten. Nothing is ever deleted. */
const MARKER = ".activation-queue-demos";

const usage = `Usage: npm run demo:static -- [folder]

The folder must be new, empty or an earlier export. Default ${DEFAULT_FOLDER}.`;

await runCommand({ usage, allowPositionals: true }, async ({ positionals }) => {
  if (positionals.length > 1) throw new Error(`Give one folder at most.\n\n${usage}`);
  const folder = resolve(positionals[0] ?? DEFAULT_FOLDER);
  const present = existsSync(folder) ? readdirSync(folder) : [];
  if (present.length > 0 && !present.includes(MARKER)) {
    throw new Error(`${folder} holds files that are not an export. Name a new or empty folder.`);
  }
  const files = await bundleSite();
  for (const [name, contents] of [[MARKER, "Written by `npm run demo:static`.\n"], ...files]) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents);
  }
  console.log(`Wrote the demos to ${folder}. Serve that folder over HTTP, under any path.`);
});
