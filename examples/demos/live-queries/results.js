/** The current rows of every query, folded from what an engine emits. */
export class Results {
  /** For each query, the multiplicity of each row, keyed by the row's JSON. */
  #tables;

  constructor(queryCount) {
    this.#tables = Array.from({ length: queryCount }, () => new Map());
  }

  absorb(emitted) {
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

  /** `{ category, orders, revenue }` for each category that has sales, in alphabetical order. */
  rows(query) {
    return [...this.#tables[query].keys()].sort().map((key) => JSON.parse(key));
  }
}
