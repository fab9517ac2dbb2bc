// The store on linear memory: one block of the kernel's heap, laid out as assembly/index.ts shows.

import type { Path } from "../../common/path.js";
import type { PathStore } from "../store.js";
import { BlockReader } from "./block-reader.js";
import { kernel, resizeBlock, words } from "./kernel.js";
import { KEY_BYTES, RECORD_HEADER_BYTES, UNFIT } from "./layout.js";

/** What outlives a collected store: enough to free its block. */
interface Lease {
  start: number;
  bytes: number;
}

let leases: FinalizationRegistry<Lease> | undefined;

function freeOnCollection(store: WasmStore, lease: Lease): void {
  // workerd has no registry under older compatibility dates.
  if (typeof FinalizationRegistry !== "function") return;
  leases ??= new FinalizationRegistry(({ start, bytes }) => resizeBlock(start, bytes, 0, 0, 0));
  leases.register(store, lease, lease);
}

/** The size of a record for a code: a header, then whole words that end in a zero byte. */
function recordBytes(codeBytes: number): number {
  return RECORD_HEADER_BYTES + (codeBytes & ~3) + 4;
}

export class WasmStore extends BlockReader implements PathStore {
  /** The records' size, without their index entries. */
  private recordsBytes = 0;
  private quota = 0;
  /** Quota and capacity in one number: a key may be added while `next` is below it. */
  private limit = 0;
  private sortedKeys = 0;
  private readonly lease: Lease = { start: 0, bytes: 0 };

  get count(): number {
    return ((this.next - this.first) >> 1) + this.recordCount;
  }

  get usedBytes(): number {
    return (this.count << 3) + this.recordsBytes;
  }

  setQuota(quota: number): void {
    const room = (this.capacityBytes - this.recordsBytes) >> 3;
    this.quota = quota;
    this.limit = this.first + (((quota < room ? quota : room) - this.recordCount) << 1);
  }

  // V8 inlines only so much, and a call costs a third of an activation. So `add` and `addLonger`
  // each write their key themselves, and `compact` and `clear` call no helper on the usual route.

  add(path: Path): boolean {
    const word = this.packWord(path);
    if (word === UNFIT) return this.addLonger(path);
    const at = this.next;
    if (at >= this.limit) return false;
    const memory = words;
    this.next = (at + 2) | 0;
    memory[at | 1] = word << (Math.clz32(word) & 24);
    memory[at] = 0;
    return true;
  }

  private addLonger(path: Path): boolean {
    const bytes = this.encode("activate", path);
    if (bytes > KEY_BYTES) return this.addRecord(bytes);
    const at = this.next;
    if (at >= this.limit) return false;
    const memory = words;
    this.next = (at + 2) | 0;
    memory[at | 1] = this.high;
    memory[at] = this.low;
    return true;
  }

  private addRecord(codeBytes: number): boolean {
    const bytes = recordBytes(codeBytes);
    if (this.next >= this.limit || this.usedBytes + bytes + KEY_BYTES > this.capacityBytes)
      return false;
    kernel.pushProbe(this.top - this.recordsBytes);
    this.recordsBytes += bytes;
    this.recordCount++;
    this.setQuota(this.quota);
    return true;
  }

  bytesFor(path: readonly number[]): number {
    const bytes = this.encode("activate", path);
    return KEY_BYTES + (bytes > KEY_BYTES ? recordBytes(bytes) : 0);
  }

  compact(): number {
    const { first } = this;
    let keys = (this.next - first) >> 1;
    if (keys > 1) {
      keys = kernel.compactKeys(first << 2, this.sortedKeys, keys);
      this.next = (first + (keys << 1)) | 0;
    }
    this.sortedKeys = keys;
    this.limit = 0;
    return this.recordCount > 0 ? this.compactRecordsToo() : keys;
  }

  private compactRecordsToo(): number {
    this.recordCount = kernel.compactRecords(this.index, this.top, this.recordCount);
    this.recordsBytes = words[this.next + 1];
    return this.count;
  }

  clear(quota: number): void {
    const room = this.capacityBytes >> 3;
    this.next = this.first;
    this.limit = (this.first + ((quota < room ? quota : room) << 1)) | 0;
    this.quota = quota;
    this.recordCount = this.recordsBytes = this.sortedKeys = 0;
    this.generation++;
  }

  resize(capacityBytes: number): boolean {
    const { lease } = this;
    const start = resizeBlock(
      this.start,
      this.capacityBytes,
      capacityBytes,
      this.count * KEY_BYTES,
      this.recordsBytes,
    );
    if (start === 0 && capacityBytes > 0) return false;
    if (start === 0) leases?.unregister(lease);
    else if (this.start === 0) freeOnCollection(this, lease);
    this.next += (start >> 2) - this.first;
    this.first = start >> 2;
    this.capacityBytes = lease.bytes = capacityBytes;
    lease.start = start;
    this.setQuota(0);
    return true;
  }
}
