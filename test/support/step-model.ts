// One step's calls, made on a queue and on a plain set of paths.

import assert from "node:assert/strict";
import { spell } from "./paths.ts";

export class ModelledStep {
  #expected = new Set();

  constructor(queue) {
    this.queue = queue;
  }

  activate(path) {
    this.queue.activate(path);
    this.#expected.add(spell(path));
    this.#checkThreshold();
  }

  activateExtensions(prefix, segments) {
    this.queue.activateExtensions(prefix, segments);
    const stem = spell(prefix);
    for (const segment of segments) this.#expected.add(stem + spell([segment]));
    this.#checkThreshold();
  }

  /** Advances, and throws unless the active set is what was sent. The next step may then begin. */
  check(label) {
    const expected = [...this.#expected].sort();
    this.#expected.clear();
    this.queue.advance();
    let position = 0;
    this.queue.forEachActive((path) => {
      if (spell(path) !== expected[position++]) assert.fail(`${label}: [${path}] at ${position}`);
    });
    assert.deepEqual([position, this.queue.stats().active], [expected.length, position], label);
  }

  #checkThreshold() {
    const { pending, threshold } = this.queue.stats();
    assert(pending <= threshold);
  }
}
