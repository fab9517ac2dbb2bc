// A recompute engine with one operator a cell. A formula may read different cells each time, so the
// sheet records what it reads, and ranks each cell one above its highest input.
//
// While the edges stay the same, rank order finds every input ready. A new edge may lead to a stale
// cell, which is then computed on the spot: see `#settle`.

import { fileURLToPath } from "node:url";
import { Activations } from "activation-queue";
import { Scheduler, type Operator } from "activation-queue/scheduler";

/** A formula has no side effects, since it may be cut short and called again. */
export type Formula = (read: (name: string) => number) => number;

interface Cell {
  readonly name: string;
  readonly operator: Operator;
  readonly inputs: Set<Cell>;
  readonly readers: Set<Cell>;
  readonly observers: Operator[];
  formula: Formula;
  value: number | Error;
  /** An edit makes a cell stale. It has begun while it is in `#begun`. */
  state: "stale" | "begun" | "ready";
}

/** The highest rank, so that observers run after every cell. */
const OBSERVER_RANK = 2 ** 20;
const NOT_READY = new Error("an input is not ready");

export class Sheet {
  readonly #scheduler = new Scheduler(new Activations());
  readonly #cells = new Map<string, Cell>();
  /** The cells that have begun and not completed. Each waits for the next. */
  readonly #begun: Cell[] = [];

  /** A cell's value, or the error that its formula met. An empty cell is 0. */
  get(name: string): number | Error {
    return this.#cell(name).value;
  }

  rankOf(name: string): number {
    return this.#cell(name).operator.rank;
  }

  /** Calls `observer` after each edit that changes the cell, once all the cells are right. */
  observe(name: string, observer: (value: number | Error) => void): void {
    const options = { rank: OBSERVER_RANK, activate: false };
    const operator = this.#scheduler.operator(() => observer(this.get(name)), options);
    this.#cell(name).observers.push(operator);
  }

  /** Sets a formula, and recomputes everything that depends on it. */
  set(name: string, formula: Formula): void {
    const edited = this.#cell(name);
    edited.formula = formula;
    const affected = new Set([edited]);
    for (const cell of affected) {
      cell.state = "stale";
      cell.operator.activate();
      for (const reader of cell.readers) affected.add(reader);
    }
    this.#scheduler.flush();
  }

  #cell(name: string): Cell {
    const cell: Cell = this.#cells.get(name) ?? {
      name,
      operator: this.#scheduler.operator(() => this.#settle(cell), { name, activate: false }),
      inputs: new Set(),
      readers: new Set(),
      observers: [],
      formula: () => 0,
      value: 0,
      state: "ready",
    };
    this.#cells.set(name, cell);
    return cell;
  }

  /**
   * Completes `target` and what it needs, unless some formula meets a stale cell after more than
   * `maxReads` reads. What has begun is then left to the call of `#settle` around this one.
   *
   * To wait for an input takes stack, and to be cut short wastes the reads made so far. So a formula
   * waits only while those that wait inside it have read at most half as much. The nesting is then
   * logarithmic, and a long sum never starts again for the sake of a short formula.
   */
  #settle(target: Cell, maxReads = Infinity): void {
    if (target.state === "stale") this.#begin(target);
    while (target.state !== "ready") {
      if (!this.#attempt(this.#begun[this.#begun.length - 1], maxReads)) return;
    }
  }

  #begin(cell: Cell): void {
    cell.state = "begun";
    this.#begun.push(cell);
  }

  /** Calls the formula of the last cell begun. Returns false if it could not wait for an input. */
  #attempt(cell: Cell, maxReads: number): boolean {
    for (const input of cell.inputs) input.readers.delete(cell);
    cell.inputs.clear();
    let reads = 0;
    let rank = 0;
    let couldWait = true;
    const isCutShort = (): boolean => this.#begun.at(-1) !== cell;

    const read = (name: string): number => {
      // The formula may have caught `NOT_READY`, and read on.
      if (isCutShort()) throw NOT_READY;
      const input = this.#cell(name);
      cell.inputs.add(input);
      input.readers.add(cell);
      reads++;
      if (input.state === "begun") throw this.#circleThrough(input);
      if (input.state === "stale") {
        couldWait = reads <= maxReads;
        if (couldWait) this.#settle(input, reads / 2);
        else this.#begin(input);
        if (isCutShort()) throw NOT_READY;
      }
      rank = Math.max(rank, input.operator.rank + 1);
      if (input.value instanceof Error) throw input.value;
      return input.value;
    };

    let value: number | Error;
    try {
      value = cell.formula(read);
    } catch (error) {
      value = error instanceof Error ? error : new Error(String(error));
    }
    if (isCutShort()) return couldWait;

    if (!Object.is(value, cell.value)) for (const observer of cell.observers) observer.activate();
    cell.value = value;
    cell.state = "ready";
    this.#begun.pop();
    // Worked out afresh, so ranks fall as well as rise. Cells that run out of ranks share the last.
    cell.operator.rank = Math.min(rank, OBSERVER_RANK - 1);
    return true;
  }

  /** Only reads made in this edit count towards a circle, so an edge that is about to go does not. */
  #circleThrough(cell: Cell): Error {
    const others = this.#begun.slice(this.#begun.lastIndexOf(cell) + 1);
    const names = [...others, cell].map(({ name }) => name);
    return new Error(`circular reference: ${names.join(" → ")} → ${names[0]}`);
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const sheet = new Sheet();
  sheet.observe("total", (value) => console.log(`total: ${value}`));
  sheet.set("total", (read) => read("price") + read("tax"));
  sheet.set("tax", (read) => read("price") / 5);
  sheet.set("price", () => 100);
  sheet.set("price", (read) => read("total") - read("tax"));
  sheet.set("price", () => 50);
}
