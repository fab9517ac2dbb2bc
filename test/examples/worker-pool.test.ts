import { expect, test } from "vitest";
import { node } from "../support/host.ts";

test("every record of a pool that never yields reaches its operator", async () => {
  const { stdout } = await node("examples/run-pattern.ts", "worker-pool");
  expect(stdout).toBe("4 workers sent 400000 records to 50000 operators\n");
});
