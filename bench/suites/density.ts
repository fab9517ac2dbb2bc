// How many bytes does a distinct id take, here and in a compressed bitmap?

import { Activations } from "activation-queue";
import { keyed, range } from "../collections.ts";
import { LOADS } from "../ids/loads.ts";
import { Roaring } from "../ids/roaring.ts";
import type { Cases } from "../results.ts";

export const cases: Cases = keyed(
  ["rows-by-500", "recent-by-100", "hashed-by-500"] as const,
  (load) => () => {
    const { tables, steps } = LOADS.ids[load]();
    const queue = new Activations();
    const peers = range(tables, () => new Roaring());
    for (const { table, ids } of steps[0]) {
      queue.activateExtensions([table], ids);
      peers[table].addAll(ids);
    }
    queue.compact();
    const { bytes, pending } = queue.stats();
    const sizes = peers.map(({ bitmap }) => bitmap.getSerializationSizeInBytes("portable"));
    const peerBytes = sizes.reduce((sum, size) => sum + size);
    return [{ load, "bytes an id": bytes / pending, "bytes in roaring": peerBytes / pending }];
  },
);
