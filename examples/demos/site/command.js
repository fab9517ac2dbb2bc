import { parseArgs } from "node:util";

/** Runs `main` on the parsed arguments. A failure prints one message, and exits with code 1. */
export async function runCommand({ usage, options = {}, allowPositionals = false }, main) {
  try {
    const help = { type: "boolean", short: "h" };
    const parsed = parseArgs({ options: { ...options, help }, allowPositionals });
    if (parsed.values.help) console.log(usage);
    else await main(parsed);
  } catch (error) {
    const misused = error.code?.startsWith("ERR_PARSE_ARGS");
    console.error(misused ? `${error.message}\n\n${usage}` : error.message);
    process.exitCode = 1;
  }
}
