/** Replaces the host's timeouts and clock until `restore()`. The event loop stays real. */
export class FakeHost {
  time = 0;
  timeouts = new Set();
  #real = { setTimeout, clearTimeout };

  constructor() {
    performance.now = () => this.time;
    globalThis.clearTimeout = (timeout) => this.timeouts.delete(timeout);
    globalThis.setTimeout = (callback, ms) => {
      const timeout = { callback, at: this.time + ms };
      this.timeouts.add(timeout);
      return timeout;
    };
  }

  pass(ms) {
    this.time += ms;
    for (const timeout of this.timeouts) {
      if (timeout.at <= this.time && this.timeouts.delete(timeout)) timeout.callback();
    }
  }

  restore() {
    delete performance.now;
    Object.assign(globalThis, this.#real);
  }
}
