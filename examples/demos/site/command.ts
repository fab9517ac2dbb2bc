/**
 * Runs `main`, or prints `usage` if asked for help. A failure prints one message, and exits with
 * code 1.
 */
export async function runCommand(usage: string, main: () => Promise<void>): Promise<void> {
  try {
    if (process.argv.includes("--help") || process.argv.includes("-h")) console.log(usage);
    else await main();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    console.error(code?.startsWith("ERR_PARSE_ARGS") ? `${message}\n\n${usage}` : message);
    process.exitCode = 1;
  }
}
