// A recompute engine with one operator a cell. A formula may read different cells each time, so the
// sheet records what it reads, and ranks each cell one above its highest input.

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
  /** An edit may have changed this cell, and it has yet to complete. */
  stale: boolean;
  /** The stale input that cut its formula short. */
  waitingFor?: Cell | undefined;
}

/** The highest rank, so that observers run after every cell. */
const OBSERVER_RANK = 2 ** 20;
const NOT_READY = new Error("an input is not ready");

export class Sheet {
  readonly #scheduler = new Scheduler(new Activations());
  readonly #cells = new Map<string, Cell>();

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

  /** Sets a formula, and recomputes everything that depends on it, in one step. */
  set(name: string, formula: Formula): void {
    const edited = this.#cell(name);
    edited.formula = formula;
    const affected = new Set([edited]);
    for (const cell of affected) {
      cell.stale = true;
      cell.operator.activate();
      for (const reader of cell.readers) affected.add(reader);
    }
    this.#scheduler.step();
  }

  #cell(name: string): Cell {
    const cell: Cell = this.#cells.get(name) ?? {
      name,
      operator: this.#scheduler.operator(() => this.#compute(cell), { name, activate: false }),
      inputs: new Set(),
      readers: new Set(),
      observers: [],
      formula: () => 0,
      value: 0,
      stale: false,
    };
    this.#cells.set(name, cell);
    return cell;
  }

  #compute(cell: Cell): void {
    for (const input of cell.inputs) input.readers.delete(cell);
    cell.inputs.clear();
    let value: number | Error;
    try {
      value = cell.formula((name) => this.#read(cell, this.#cell(name)));
    } catch (error) {
      value = error instanceof Error ? error : new Error(String(error));
    }
    if (cell.waitingFor) return;

    if (!Object.is(value, cell.value)) for (const observer of cell.observers) observer.activate();
    cell.value = value;
    cell.stale = false;
    for (const reader of cell.readers) {
      if (reader.waitingFor !== cell) continue;
      // It ran too early. Above this cell, it gets another turn in the same step.
      reader.waitingFor = undefined;
      reader.operator.rank = cell.operator.rank + 1;
      reader.operator.activate();
    }
    // Worked out afresh each time, so ranks fall as well as rise. A stale input closes a circle.
    const below = [...cell.inputs].filter((input) => !input.stale && input !== cell);
    cell.operator.rank = below.reduce((rank, input) => Math.max(rank, input.operator.rank + 1), 0);
  }

  #read(cell: Cell, input: Cell): number {
    if (cell.waitingFor) throw NOT_READY;
    cell.inputs.add(input);
    input.readers.add(cell);
    if (!input.stale) {
      if (input.value instanceof Error) throw input.value;
      return input.value;
    }
    // Only reads made in this edit count towards a circle, so an edge that is about to go does not.
    const chain = [cell.name];
    for (let link: Cell | undefined = input; link; link = link.waitingFor) {
      chain.push(link.name);
      if (link === cell) throw new Error(`circular reference: ${chain.join(" → ")}`);
    }
    cell.waitingFor = input;
    throw NOT_READY;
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
