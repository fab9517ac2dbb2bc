// The scheduler's rules, in their plainest form: sets of nodes, searched afresh for each run.
// A node is `{ path, rank, disposed }`, and has `children` if it is a scope.

import { sortedDistinct, spell } from "../support/paths.ts";

const byPosition = (a, b) => a.rank - b.rank || (a.key < b.key ? -1 : a.key > b.key ? 1 : 0);

export class SchedulerModel {
  root = { path: [], key: "", children: [], created: 0, disposed: false };
  time = 0;
  running = undefined;
  /** What the queue holds: the paths for the next step by spelling, and those of the latest. */
  pendingPaths = new Map();
  activePaths = [];
  timers = [];
  #operators = new Map();
  /** Who waits for this step and for the next, each with the operator that asked first. */
  #now = new Map();
  #next = new Map();
  #cursor = undefined;
  #newborn = new Set();

  get hasPending() {
    return this.pendingPaths.size > 0 || this.timers.some(({ due }) => due <= this.time);
  }

  /** Whether a run is owed to a live operator, or a raw path is pending that may be owed to one. */
  get owesRun() {
    const isDue = this.timers.some(({ due }) => due <= this.time);
    return (
      isDue ||
      this.#next.size > 0 ||
      [...this.pendingPaths.keys()].some((key) => this.#operators.has(key))
    );
  }

  pending() {
    const inOrder = (waiting) => [...waiting.keys()].sort(byPosition);
    return [...new Set([...inOrder(this.#now), ...inOrder(this.#next)])];
  }

  /** Adds an idle operator, or with no `rank` a scope. */
  add(scope, rank, joinStep) {
    const path = [...scope.path, scope.created++];
    const node = { path, key: spell(path), rank, disposed: false };
    scope.children.push(node);
    if (rank === undefined) return Object.assign(node, { children: [], created: 0 });
    this.#operators.set(node.key, node);
    if (!joinStep) this.#newborn.add(node);
    return node;
  }

  /** Returns the nodes that this disposes, in the order of their hooks. */
  dispose(node) {
    if (node.disposed) return [];
    const inside = (node.children ?? []).toReversed().flatMap((child) => this.dispose(child));
    node.disposed = true;
    this.#operators.delete(node.key);
    this.#now.delete(node);
    this.#next.delete(node);
    this.cancelTimers(node);
    return [...inside, node];
  }

  activatePath(path) {
    this.pendingPaths.set(spell(path), path);
  }

  activate(operator) {
    if (operator.disposed) return;
    if (!this.#isAhead(operator)) this.#waitForNext(operator, this.running);
    else if (!this.#now.has(operator)) this.#now.set(operator, this.running);
  }

  setRank(operator, rank) {
    operator.rank = rank;
    if (!this.#now.has(operator) || this.#isAhead(operator)) return;
    this.#waitForNext(operator, this.#now.get(operator));
    this.#now.delete(operator);
  }

  /** `kind` is the name of the call. */
  setTimer(kind, operator, ms) {
    if (operator.disposed) return;
    const due = this.time + ms;
    const isRival = (timer) =>
      timer.operator === operator &&
      timer.kind === kind &&
      (kind !== "activateAfter" || timer.due === due);
    const rival = this.timers.find(isRival);
    if (ms === 0) {
      this.activate(operator);
      if (kind === "debounce") this.timers = this.timers.filter((timer) => timer !== rival);
    } else if (rival === undefined) this.timers.push({ operator, kind, due });
    else rival.due = kind === "debounce" ? due : Math.min(due, rival.due);
  }

  cancelTimers(operator) {
    this.timers = this.timers.filter((timer) => timer.operator !== operator);
  }

  beginStep() {
    for (const { operator, due } of this.timers) {
      if (due <= this.time) this.activatePath(operator.path);
    }
    this.timers = this.timers.filter(({ due }) => due > this.time);
    for (const key of this.pendingPaths.keys()) {
      const operator = this.#operators.get(key);
      if (operator) this.#now.set(operator, this.#next.get(operator));
    }
    this.activePaths = sortedDistinct([...this.pendingPaths.values()]);
    for (const spent of [this.pendingPaths, this.#next, this.#newborn]) spent.clear();
  }

  /** Starts the next run, and returns who asked for it. With nobody left, ends the step. */
  beginRun() {
    [this.running] = [...this.#now.keys()].sort(byPosition);
    this.#cursor = this.running && { ...this.running };
    const by = this.#now.get(this.running);
    this.#now.delete(this.running);
    return by;
  }

  #isAhead(operator) {
    return this.#cursor && !this.#newborn.has(operator) && byPosition(operator, this.#cursor) > 0;
  }

  #waitForNext(operator, by) {
    if (!this.#next.has(operator)) this.#next.set(operator, by);
    this.activatePath(operator.path);
  }
}
