// The event loop and other processes.

import { execFile } from "node:child_process";
import { join } from "node:path";
import { setImmediate as turn } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Node's flags for running TypeScript. */
export const STRIP_TYPES = ["--import", new URL("../../strip-types.js", import.meta.url).href];

/** Runs Node in the project's root. Rejects unless it exits by itself, with code 0. */
export const plainNode = (...args) =>
  promisify(execFile)(process.execPath, args, { cwd: ROOT, timeout: 170_000 });

/** As `plainNode`, for a program in TypeScript. */
export const node = (...args) => plainNode(...STRIP_TYPES, ...args);

/** The path of what compile-programs.ts has made of a file in test/programs/. */
export const compiled = (program) => join(ROOT, "build/programs", `${program}.js`);

/** Runs one scenario of a file in test/programs/ in its own process, and returns its result. */
export async function scenario(program, args, flags = []) {
  const { stdout } = await plainNode("--expose-gc", ...flags, compiled(program), ...args);
  return JSON.parse(stdout);
}

/** Lets this thread's ports pass a message, its acknowledgement and the next, and then close. */
export async function letMessagesLand() {
  for (let round = 0; round < 6; round++) await turn();
}

/** Whether `promise` settles in microtasks alone. */
export async function isSettled(promise) {
  let settled = false;
  const mark = () => (settled = true);
  promise.then(mark, mark);
  for (let turn = 0; turn < 20; turn++) await undefined;
  return settled;
}
