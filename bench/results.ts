// What a suite produces, and the file that a run writes.

/** One line of a suite's table, by column heading. `null` means that a peer cannot take the load. */
export type Row = Record<string, string | number | null>;

/** A suite's cases, by name. Each runs in its own process. */
export type Cases = Record<string, () => Row[] | Promise<Row[]>>;

export interface Results {
  machine: string;
  suites: Record<string, Row[]>;
}

/** Starts the heading of a column that says how many times faster this library is than a peer. */
export const VERSUS = "vs ";

/** Such a column for each of `peers`, from the times of one race, where this library is `ours`. */
export function versus(peers: readonly string[], times: Record<string, number>): Row {
  return Object.fromEntries(
    peers.map((peer) => [VERSUS + peer, peer in times ? times[peer] / times.ours : null]),
  );
}
