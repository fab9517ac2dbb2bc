// Scripts that stop a page's clocks, so that what a test sees does not depend on the machine's speed.

/**
 * Animation frames come only from `window.nextFrame()`, 100 ms apart. No time passes within one.
 * `window.answered()` resolves once the latest worker has answered every message.
 */
export function holdFrames() {
  let next;
  let nowMs = 0;
  let latest;
  performance.now = () => nowMs;
  window.requestAnimationFrame = (callback) => (next = callback);
  window.nextFrame = () => next((nowMs += 100));

  const { postMessage } = Worker.prototype;
  const tallies = new WeakMap();
  Worker.prototype.postMessage = function (message) {
    if (!tallies.has(this)) {
      tallies.set(this, { unanswered: 0 });
      this.addEventListener("message", () => tallies.get(this).unanswered--);
    }
    latest = tallies.get(this);
    latest.unanswered++;
    postMessage.call(this, message);
  };
  window.answered = async () => {
    while (latest.unanswered > 0) await new Promise((resolve) => setTimeout(resolve));
  };
}

/** For the storm's thread: no time passes, so the sources reach any rate. */
export function stopClock() {
  performance.now = () => 0;
}

/** Timeouts fire only from `window.nextTurn()`, which resolves after all that they set off. */
export function holdTimers() {
  const waiting = [];
  const realTimeout = setTimeout;
  window.setTimeout = (callback) => waiting.push(callback);
  window.nextTurn = () => {
    for (const callback of waiting.splice(0)) callback();
    return new Promise((resolve) => realTimeout(resolve));
  };
}
