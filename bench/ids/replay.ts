// The timed loop. Each contender gets its own copy of this module, so that its calls see one class.

import type { ActivationQueue } from "activation-queue";
import type { Load, Piece } from "./loads.ts";
import type { IdSet, Ids } from "./sets.ts";

/** The changed ids of all tables. */
interface Tracker {
  add(table: number, id: number): void;
  addAll(table: number, ids: Ids): void;
  /** Ends a step, and visits each table's distinct ids, in ascending order. */
  read(visit: (ids: Uint32Array) => void): void;
}

/** This library keeps the id `n` of table `t` as the path `[t, n]`, unless the table has a tenant. */
export function onQueue(queue: ActivationQueue, load: Load): Tracker {
  if (load.tenant !== undefined) return underTenant(queue, load.tenant);
  const found = new Uint32Array(load.readsPaths ? load.idCount : 0);
  return {
    add: (table, id) => queue.activate([table, id]),
    addAll: (table, ids) => queue.activateExtensions([table], ids),
    read(visit) {
      queue.advance();
      if (!load.readsPaths)
        return queue.forExtensions([], (table) => visit(queue.extensions([table])));
      let count = 0;
      queue.forEachActive((path) => (found[count++] = path[1]));
      visit(found.subarray(0, count));
    },
  };
}

function underTenant(queue: ActivationQueue, tenant: number): Tracker {
  return {
    add: (table, id) => queue.activate([tenant, 200 + table, id]),
    addAll: (table, ids) => queue.activateExtensions([tenant, 200 + table], ids),
    read(visit) {
      queue.advance();
      queue.forExtensions([tenant], (table) => visit(queue.extensions([tenant, table])));
    },
  };
}

/** A peer keeps a set for each table. */
export function onSets(sets: IdSet[]): Tracker {
  return {
    add: (table, id) => sets[table].add(id),
    addAll: (table, ids) => sets[table].addAll(ids),
    read: (visit) => sets.forEach((set) => visit(set.take())),
  };
}

/** Returns a function that takes the load's steps, and gives a digest of the ids that it read. */
export function replayer(tracker: Tracker, { steps, singly }: Load): () => number {
  const digest = new Int32Array(1);

  function handOver({ table, ids }: Piece): void {
    if (!singly) return tracker.addAll(table, ids);
    for (let i = 0; i < ids.length; i++) tracker.add(table, ids[i]);
  }

  function record(ids: Uint32Array): void {
    let sum = digest[0];
    for (let i = 0; i < ids.length; i++) sum = (Math.imul(sum, 33) + (ids[i] | 0)) | 0;
    digest[0] = sum;
  }

  return () => {
    digest[0] = 0;
    for (const pieces of steps) {
      for (const piece of pieces) handOver(piece);
      tracker.read(record);
    }
    return digest[0];
  };
}
