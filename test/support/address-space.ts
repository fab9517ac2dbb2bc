// Running Node with 4 GB of address space, which only Linux enforces.

import { execFileSync } from "node:child_process";

/** Returns what Node prints. Throws unless it succeeds. */
export function runCapped(args, cwd) {
  const shell = ["-c", 'ulimit -v 4000000 && exec "$0" "$@"', process.execPath, ...args];
  return execFileSync("sh", shell, { cwd, encoding: "utf8", timeout: 170_000 });
}

/** Whether this Node can make a Wasm memory under that limit, as 26 can and 20 cannot. */
export function wasmRunsCapped() {
  const script = `try { new WebAssembly.Memory({ initial: 1 }); console.log(true) }
    catch { console.log(false) }`;
  return JSON.parse(runCapped(["--eval", script]));
}
