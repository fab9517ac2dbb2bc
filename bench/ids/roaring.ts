// The `roaring` peer is the package roaring-wasm: a compressed bitmap for each table.

import { RoaringBitmap32 } from "roaring-wasm";
import type { IdSet, Ids } from "./sets.ts";

export class Roaring implements IdSet {
  readonly bitmap = new RoaringBitmap32();

  add(id: number): void {
    this.bitmap.add(id);
  }

  addAll(ids: Ids): void {
    this.bitmap.addMany(ids);
  }

  take(): Uint32Array {
    const ids = this.bitmap.toUint32Array();
    this.bitmap.clear();
    return ids;
  }
}

/** `addMany` is quicker on ids that ascend, so this sorts each piece first. The better of the two counts. */
export class SortingRoaring extends Roaring {
  override addAll(ids: Ids): void {
    this.bitmap.addMany(new Uint32Array(ids).sort());
  }
}
