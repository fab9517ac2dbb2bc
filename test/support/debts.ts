// What a queue owes to those whose activations it accepted, and how long it may take to pay.

import assert from "node:assert/strict";

/** Timers and two inboxes take turns, and each waits at most two steps for its own. */
export const STEPS_A_TURN = 2 * 3 + 2;

export class Debts {
  /**
   * Each has a `path`, as text, and the `parties` that wait for it. One with a `deadline` is a
   * timer's. One that is `inFlight` has yet to reach the queue.
   */
  list = [];
  /** By path: how many more deliveries the calls so far could explain. */
  #asked = new Map();
  /** By party: steps for which it has waited and got nothing. */
  #waits = new Map();
  #partiesOf = new Map();

  /** Notes a path that may be delivered, but need not be. */
  allow(path, parties = []) {
    this.#partiesOf.set(path.join(), parties);
    this.#asked.set(path.join(), (this.#asked.get(path.join()) ?? 0) + 1);
  }

  add(path, parties, details) {
    this.allow(path, parties);
    this.list.push({ path: path.join(), parties, deadline: -Infinity, ...details });
  }

  forgive(isForgiven) {
    this.list = this.list.filter((debt) => !isForgiven(debt));
  }

  /** Those that the queue must know of, once its clock has shown `time`. */
  dueAt(time) {
    return this.list.filter(({ deadline, inFlight }) => deadline <= time && !inFlight);
  }

  /** Takes the active set of a step at `time`. A party may wait for `party.patience` steps. */
  pay(paths, time) {
    const delivered = new Set(paths.map((path) => path.join()));
    const waiting = new Set(this.dueAt(time).flatMap(({ parties }) => parties));
    for (const path of delivered) {
      assert.ok(this.#asked.get(path) > 0, `nobody asked for [${path}]`);
      this.#asked.set(path, this.#asked.get(path) - 1);
      for (const party of this.#partiesOf.get(path) ?? []) waiting.delete(party);
    }
    this.forgive(
      ({ path, deadline, mayBeEarly }) => delivered.has(path) && (deadline <= time || mayBeEarly),
    );
    const missed = this.list.filter(({ nextStep }) => nextStep).map(({ path }) => path);
    assert.deepEqual(missed, [], "direct calls missed their step");
    this.#waits = new Map([...waiting].map((party) => [party, (this.#waits.get(party) ?? 0) + 1]));
    for (const [{ name, patience }, steps] of this.#waits) {
      assert.ok(steps <= patience, `${name} got nothing for ${steps} steps`);
    }
  }
}
