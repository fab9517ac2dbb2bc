// When the table sweeps. Its *footprint* is the number of its rows and bucket slots. Each timer needs
// one of each, and the prefixes of the timers' paths need a row each. The table sweeps once its
// footprint is well past that need, so a sweep costs no more than the changes that led to it.

/**
 * The footprint allowed for each timer. Being under 3, it keeps the rows fewer than twice the timers.
 * With 4, timers that come and go are a tenth faster, and take nearly twice the memory.
 */
const ALLOWED_PER_TIMER = 2.9;

/** This footprint is allowed however few timers there are. It takes about 2 KiB. */
const ALWAYS_ALLOWED = 64;

export class SweepPolicy {
  #timersAtSweep = 0;
  #prefixRowsAtSweep = 0;
  #footprintAtLastLook = 0;

  /** Rows for two paths of `greatestDepth` segments are always allowed too. */
  isWasteful(footprint: number, timers: number, greatestDepth: number): boolean {
    const excess = footprint - ALLOWED_PER_TIMER * timers - ALWAYS_ALLOWED;
    if (excess <= 0) return false;
    // The rows that prefixes need are counted only by a sweep. If timers have gone since the last
    // sweep, assume that the same share of those rows is no longer needed.
    const prefixRows = this.#prefixRowsAtSweep * Math.min(timers / (this.#timersAtSweep || 1), 1);
    return excess > 2 * (prefixRows + greatestDepth);
  }

  /**
   * Setting a timer asks `isWasteful` only if the footprint has grown since the last look. So when
   * many timers fire together and are then set again, the first of them does not sweep away the rows
   * of the rest.
   */
  hasGrown(footprint: number): boolean {
    return footprint > this.#footprintAtLastLook;
  }

  noteLook(footprint: number): void {
    this.#footprintAtLastLook = footprint;
  }

  noteSweep(rows: number, timers: number): void {
    this.#timersAtSweep = timers;
    this.#prefixRowsAtSweep = rows - timers;
    this.#footprintAtLastLook = rows + timers;
  }
}
