// Scripts that stop a page's clocks, so that what a test sees does not depend on the machine's speed.

/** Animation frames come only from `window.nextFrame()`, 100 ms apart. No time passes within one. */
export function holdFrames() {
  let next;
  let nowMs = 0;
  performance.now = () => nowMs;
  window.requestAnimationFrame = (callback) => (next = callback);
  window.nextFrame = () => next((nowMs += 100));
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
