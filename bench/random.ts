/** Gives an integer in [0, bound), for bounds up to 2^32. */
export type Random = (bound: number) => number;

/** A linear congruential generator with the constants of Numerical Recipes, read by its high bits. */
export function seeded(seed: number): Random {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** A hash that gives a different 32-bit number for each `n`, in no order. */
export const scatter = (n: number): number => Math.imul(n ^ (n >>> 7), 0x9e3779b1) >>> 0;

/** Draws a number below `count`. Half of the draws fall in the lowest sixteenth. */
export const skewed = (below: Random, count: number): number =>
  Math.floor(count * (below(2 ** 30) / 2 ** 30) ** 4);
