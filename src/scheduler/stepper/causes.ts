import type { Operator } from "../types.js";

/** Which operator first asked for each run. A scheduler keeps this only while someone is watching. */
export class Causes {
  #thisStep = new Map<Operator, Operator | undefined>();
  #nextStep = new Map<Operator, Operator | undefined>();

  /** For a run in the step in progress. */
  causeOf(operator: Operator): Operator | undefined {
    return this.#thisStep.get(operator);
  }

  noteJoined(operator: Operator, by: Operator | undefined): void {
    this.#thisStep.set(operator, by);
  }

  noteAsked(operator: Operator, by: Operator | undefined): void {
    if (by !== undefined) this.#nextStep.set(operator, by);
  }

  /** For a run that moves from this step to the next. */
  notePutOff(operator: Operator): void {
    this.noteAsked(operator, this.#thisStep.get(operator));
  }

  /** For a disposed operator, since the step that would clear it may never come. */
  forget(operator: Operator): void {
    this.#thisStep.delete(operator);
    this.#nextStep.delete(operator);
  }

  beginStep(): void {
    const spent = this.#thisStep;
    if (spent.size > 0) spent.clear();
    this.#thisStep = this.#nextStep;
    this.#nextStep = spent;
  }

  /** The operators that have asked for a run in the latest step or the next. */
  askers(): Set<Operator | undefined> {
    return new Set([...this.#thisStep.values(), ...this.#nextStep.values()]);
  }
}
