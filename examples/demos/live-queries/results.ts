import type { Emitted } from "./engines.ts";
import type { Sales } from "./workload.ts";

/** The current rows of every query, folded from what an engine emits. */
export class Results {
  /** For each query, the multiplicity of each row, keyed by the row's JSON. */
  readonly #tables: Map<string, number>[];

  constructor(queryCount: number) {
    this.#tables = Array.from({ length: queryCount }, () => new Map());
  }

  absorb(emitted: Emitted[]): void {
    for (const { query, changes } of emitted) {
      const table = this.#tables[query];
      for (const [[, row], change] of changes) {
        const key = JSON.stringify(row);
        const multiplicity = (table.get(key) ?? 0) + change;
        if (multiplicity === 0) table.delete(key);
        else table.set(key, multiplicity);
      }
    }
  }

  /** A row for each category that has sales, in alphabetical order. */
  rows(query: number): Sales[] {
    return [...this.#tables[query].keys()].sort().map((key) => JSON.parse(key) as Sales);
  }
}
