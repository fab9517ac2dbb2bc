import { run } from "../../package/install.ts";

/** How long a runtime may take before it counts as hung. The scenario needs a few seconds. */
export const TIMEOUT_MS = 120_000;

/** Runs a program that must print its report and then exit by itself. */
export function runProcess(program, args, project) {
  const env = { ...process.env, NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };
  const output = run(program, args, project, { env, timeout: TIMEOUT_MS });
  const report = output.match(/^\{.*\}$/m);
  if (report === null) throw new Error(`it exited before the scenario ended\n${output}`);
  return JSON.parse(report[0]);
}
