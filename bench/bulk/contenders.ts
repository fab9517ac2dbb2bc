// Ways to turn a batch of operator numbers into the distinct ones, ascending.

import { Activations } from "activation-queue";

type Step = (batch: Uint32Array) => Uint32Array;

const SCOPE = [2, 0];

/** Below one set flag in this many, sorting a list of them beats a scan of all. */
const SCAN_DENSITY = 32;

function ours(): Step {
  const queue = new Activations();
  return (batch) => {
    queue.activateExtensions(SCOPE, batch);
    queue.advance();
    return queue.extensions(SCOPE);
  };
}

/** This library, one call a path. */
function loop(): Step {
  const queue = new Activations();
  const path = [...SCOPE, 0];
  const last = SCOPE.length;
  return (batch) => {
    for (let i = 0; i < batch.length; i++) {
      path[last] = batch[i];
      queue.activate(path);
    }
    queue.advance();
    const ids = new Uint32Array(queue.stats().active);
    let filled = 0;
    queue.forExtensions(SCOPE, (id) => void (ids[filled++] = id));
    return ids;
  };
}

/** The built-in sort on a copy, then a pass that drops repeats. */
function typed(): Step {
  return (batch) => {
    const ids = batch.slice().sort();
    let last = 0;
    for (let i = 1; i < ids.length; i++) if (ids[i] !== ids[last]) ids[++last] = ids[i];
    return ids.subarray(0, last + 1);
  };
}

/** A byte for every operator that could exist. Neither of its passes branches on a flag. */
function flags(bound: number): Step {
  const isSet = new Uint8Array(bound);
  const ids = new Uint32Array(bound + 1);
  return (batch) => {
    let distinct = 0;
    for (let i = 0; i < batch.length; i++) {
      const id = batch[i];
      ids[distinct] = id;
      distinct += 1 - isSet[id];
      isSet[id] = 1;
    }
    if (distinct * SCAN_DENSITY < bound) {
      for (let i = 0; i < distinct; i++) isSet[ids[i]] = 0;
      return ids.slice(0, distinct).sort();
    }
    for (let id = 0, found = 0; found < distinct; id++) {
      ids[found] = id;
      found += isSet[id];
      isSet[id] = 0;
    }
    return ids.slice(0, distinct);
  };
}

const CONTENDERS = { ours, typed, flags, loop };
export type Contender = keyof typeof CONTENDERS;

/** Returns a function that takes a step for each batch, and gives a digest of the answers. */
export function stepper(contender: Contender, batches: Uint32Array[], bound: number): () => number {
  const step = CONTENDERS[contender](bound);
  return () => {
    let digest = 0;
    for (const batch of batches) {
      const ids = step(batch);
      for (let i = 0; i < ids.length; i++) digest = (Math.imul(digest, 33) + ids[i]) | 0;
    }
    return digest;
  };
}
