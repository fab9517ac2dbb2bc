import { Scheduler } from "activation-queue/scheduler";
import { SyncActivations, SyncActivator } from "activation-queue/threads";
import { range } from "../support/paths.ts";
import { step } from "../support/queue.ts";
import { load, main } from "./harness.ts";

/** A module with one function, which uses a SIMD instruction. */
const SIMD_MODULE = Buffer.from(
  "0061736d01000000010401600000030201000a0b0109004100fd0ffd621a0b",
  "hex",
);

/** Runs a busy operator until a host timer has fired and a port's message has arrived. */
async function yieldAndReceive(queue) {
  const scheduler = new Scheduler(queue);
  const inbox = new SyncActivations(queue, { transport: "message-port" });
  const seen = [];
  const end = (what) => seen.push(what) === 2 && scheduler.dispose();
  const reader = scheduler.operator(() => end("message"), { activate: false });
  scheduler.operator((self) => self.activate());
  const sender = new SyncActivator(inbox.share(reader.path).handle);
  setTimeout(() => (end("timer"), sender.activate()));
  await scheduler.run();
  inbox.close();
  return seen;
}

await main({
  async loadedModules(entry) {
    const { Activations } = await load(entry);
    const seen = await yieldAndReceive(new Activations());
    return { seen, http: process.moduleLoadList.filter((name) => name.includes("undici")) };
  },

  async fakeTimers(when) {
    let time = 0;
    const timers = [];
    const install = () => {
      globalThis.performance = { now: () => time };
      globalThis.setTimeout = (callback, ms) => timers.push({ callback, ms });
      globalThis.clearTimeout = () => {};
    };
    if (when === "before") install();
    const { Activations } = await load("wasm");
    const queue = new Activations();
    if (when === "after") install();

    queue.activateAfter([1], 3_600_000);
    const parked = queue.park();
    time += timers[0].ms;
    timers[0].callback();
    await parked;
    return { delays: timers.map(({ ms }) => ms), delivered: step(queue) };
  },

  /** A host on which the high byte of a typed array's item comes first. */
  async bigEndian() {
    Uint16Array.of = (item) => Uint16Array.from([(item << 8) | (item >> 8)]);
    const { Activations } = await load("wasm");
    const queue = new Activations();
    const { backend, fallbackReason } = queue;
    return { backend, reason: fallbackReason.message, delivered: step(queue, [[0, 5]]) };
  },

  /** `refusal` makes compiling throw it, as a Content-Security-Policy or Firefox does. */
  async sort(refusal) {
    let attempts = 0;
    if (refusal) {
      WebAssembly.Module = function () {
        attempts++;
        throw refusal;
      };
    }
    const { Activations } = await load("wasm");
    const [, queue] = range(2, () => new Activations());
    const paths = range(5000, (i) => [(i * 7) % 1000, ...range(i % 2 ? 12 : 0)]);
    return {
      backend: queue.backend,
      reason: String(queue.fallbackReason),
      attempts,
      distinct: step(queue, paths).length,
      seen: await yieldAndReceive(new Activations()),
      hasSimd: globalThis.WebAssembly?.validate(SIMD_MODULE),
    };
  },
});
