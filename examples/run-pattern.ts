// npm run pattern -- NAME
// Runs one of the programs in patterns/, or lists them.

import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

const FOLDER = new URL("patterns/", import.meta.url);

const names = readdirSync(FOLDER).flatMap((file) => /^(.+)\.ts$/.exec(file)?.[1] ?? []);
const name: string | undefined = process.argv[2];

if (name !== undefined && names.includes(name)) {
  const program = new URL(`${name}.ts`, FOLDER);
  // The pattern sees the command line that it would see if Node had been given its file.
  process.argv.splice(1, 2, fileURLToPath(program));
  await import(program.href);
} else {
  if (name !== undefined) console.error(`There is no pattern named ${JSON.stringify(name)}.`);
  console.error(`Usage: npm run pattern -- NAME\nThe patterns are: ${names.sort().join(", ")}`);
  process.exitCode = 1;
}
