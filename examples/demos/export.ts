// Writes the demos as a static folder, for any file host.

import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { bundleSite } from "./site/bundle.ts";
import { runCommand } from "./site/command.ts";
import { writeFolder } from "./site/folder.ts";

const DEFAULT_FOLDER = "build/demos";

const usage = `Usage: npm run demo:static -- [folder]

The folder must be new, empty or an earlier export. Default ${DEFAULT_FOLDER}, in the project.`;

await runCommand(usage, async () => {
  const [named, ...extra] = parseArgs({ allowPositionals: true }).positionals;
  if (extra.length > 0) throw new Error(`Give one folder at most.\n\n${usage}`);
  // npm runs scripts from the package's root, and says in INIT_CWD where the user was.
  const folder = named ? resolve(process.env.INIT_CWD ?? "", named) : resolve(DEFAULT_FOLDER);
  writeFolder(folder, await bundleSite());
  console.log(`Wrote the demos to ${folder}. Serve that folder over HTTP, under any path.`);
});
