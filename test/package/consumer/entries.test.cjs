// For Jest. The test that starts it writes the CommonJS twins that it requires.

const { Activations } = require("activation-queue");
const { Scheduler } = require("activation-queue/scheduler");
const { wakesThroughInbox, yieldsToHost } = require("./event-loop.cjs");
const { report } = require("./report.cjs");

test("all four entries run, share their classes and use Wasm", () => {
  expect(report()).toEqual(require("./on-wasm.json"));
});

test("run() yields to the host", async () => {
  expect(await yieldsToHost()).toBe(true);
});

test("a thread handle wakes a parked queue", async () => {
  expect(await wakesThroughInbox()).toEqual([7]);
});

test.each(["dispose", "abort"])(
  "under fake timers, %s ends a busy run() with no tick of the clock",
  async (how) => {
    jest.useFakeTimers();
    try {
      const scheduler = new Scheduler(new Activations());
      const controller = new AbortController();
      let runs = 0;
      scheduler.operator((self) => (runs++, self.activate()));
      const running = scheduler.run({ signal: controller.signal });
      if (how === "dispose") scheduler.dispose();
      else controller.abort();
      await running;
      expect(runs).toBe(1000);
    } finally {
      jest.useRealTimers();
    }
  },
);
