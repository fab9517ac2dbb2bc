/** A seeded generator (Tommy Ettinger's Mulberry32), so that a run can be repeated. */
export function createRandom(seed: number) {
  let state = seed >>> 0;
  /** A whole number in [0, limit). */
  function below(limit: number): number {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return Math.floor((((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32) * limit);
  }
  return { below, pick: <Item>(items: readonly Item[]) => items[below(items.length)] };
}
