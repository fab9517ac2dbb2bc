// What the manual says that a queue does, in the plainest code and with none of the library's.

import { sortedDistinct, spell, startsWith } from "./paths.ts";

export class Model {
  pending = [];
  active = [];
  timers = [];
  pendingHandles = new Set();
  lastCompacted = 0;
  compactions = 0;
  entriesCompacted = 0;
  advances = 0;
  disposed = false;

  constructor(options) {
    this.options = options;
  }

  get threshold() {
    const { growthFactor, minThreshold } = this.options;
    return growthFactor === Infinity
      ? Infinity
      : Math.max(minThreshold, growthFactor * this.lastCompacted);
  }

  get hasPending() {
    return (
      this.pending.length > 0 || this.timers.some(({ deadline }) => deadline <= this.options.now())
    );
  }

  activate(path) {
    if (!this.disposed && this.pending.push(path) > this.threshold) this.compact();
  }

  activateThrough(handle) {
    if (!this.pendingHandles.has(handle)) this.activate([...handle.path]);
    this.pendingHandles.add(handle);
  }

  activateAfter(path, ms, within = false) {
    if (ms <= 0) return this.activate(path);
    if (ms === Infinity || this.disposed) return undefined;
    const deadline = Math.ceil(this.options.now() + ms);
    const id = `${within ? "within" : deadline} ${spell(path)}`;
    const held = this.timers.find((timer) => timer.id === id);
    if (held) held.deadline = Math.min(held.deadline, deadline);
    else this.timers.push({ id, path, deadline });
    return undefined;
  }

  activateWithin(path, ms) {
    this.activateAfter(path, ms, true);
  }

  debounce(path, ms) {
    const id = `debounce ${spell(path)}`;
    this.timers = this.timers.filter((timer) => timer.id !== id);
    if (ms <= 0) this.activate(path);
    else if (ms < Infinity && !this.disposed)
      this.timers.push({ id, path, deadline: Math.ceil(this.options.now() + ms) });
  }

  cancelTimers(prefix) {
    this.timers = this.timers.filter(({ path }) => !startsWith(path, prefix));
  }

  compact() {
    if (this.disposed) return;
    this.compactions++;
    this.entriesCompacted += this.pending.length;
    this.pending = sortedDistinct(this.pending);
    this.lastCompacted = this.pending.length;
  }

  advance() {
    const due = this.timers.filter(({ deadline }) => deadline <= this.options.now());
    this.timers = this.timers.filter((timer) => !due.includes(timer));
    this.active = sortedDistinct([...this.pending, ...due.map(({ path }) => path)]);
    this.pending = [];
    this.pendingHandles.clear();
    this.lastCompacted = this.active.length;
    this.advances++;
  }

  dispose() {
    this.pending = [];
    this.timers = [];
    this.advance();
    this.disposed = true;
  }

  emptyFor() {
    return this.active.length > 0 ? 0 : this.pendingIn();
  }

  pendingIn() {
    if (this.hasPending) return 0;
    if (this.timers.length === 0) return undefined;
    return Math.min(...this.timers.map(({ deadline }) => deadline)) - this.options.now();
  }

  stats() {
    const { pending, active, timers, threshold, lastCompacted, compactions, entriesCompacted } =
      this;
    const counts = { pending: pending.length, active: active.length, timers: timers.length };
    return { ...counts, threshold, lastCompacted, compactions, entriesCompacted };
  }
}
