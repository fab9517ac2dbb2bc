// The store on linear memory: one block of the kernel's heap, laid out as assembly/index.ts shows.

import { comparePaths, type Path } from "../../common/path.js";
import { interrupted, type PathStore, type Step } from "../store.js";
import { KEY_BYTES, stage, staged, stagedRecordBytes, writeRecord } from "./code.js";
import { kernel, memory, resizeBlock } from "./kernel.js";
import {
  forKeyExtensions,
  forMixedExtensions,
  keyPath,
  recordPath,
  type Block,
} from "./queries.js";

/** What outlives a collected store: enough to free its block. */
interface Lease {
  start: number;
  bytes: number;
}

/** Absent in workerd before its compatibility date of 2025-05-05. */
let leases: FinalizationRegistry<Lease> | undefined;

function freeOnCollection(store: WasmStore, lease: Lease): void {
  if (typeof FinalizationRegistry !== "function") return;
  leases ??= new FinalizationRegistry(({ start, bytes }) => resizeBlock(start, bytes, 0, 0, 0));
  leases.register(store, lease, lease);
}

export class WasmStore implements PathStore, Block {
  start = 0;
  capacityBytes = 0;
  keyCount = 0;
  recordCount = 0;
  hint = 0;
  /** The records' size, with the index entry that each has reserved. */
  #recordBytes = 0;
  #sortedKeys = 0;
  #sortedRecords = 0;
  readonly #lease: Lease = { start: 0, bytes: 0 };

  get count(): number {
    return this.keyCount + this.recordCount;
  }

  get usedBytes(): number {
    return this.keyCount * KEY_BYTES + this.#recordBytes;
  }

  stage(call: string, path: Path): void {
    stage(call, path);
  }

  stagedBytes(): number {
    return staged.bytes > KEY_BYTES ? stagedRecordBytes() + KEY_BYTES : KEY_BYTES;
  }

  push(): boolean {
    if (staged.bytes > KEY_BYTES) return this.#pushRecord();
    const offset = this.keyCount * KEY_BYTES;
    if (offset + KEY_BYTES + this.#recordBytes > this.capacityBytes) return false;
    memory.setInt32(this.start + offset, staged.low, true);
    memory.setInt32(this.start + offset + 4, staged.high, true);
    this.keyCount++;
    return true;
  }

  #pushRecord(): boolean {
    const bytes = this.stagedBytes();
    if (this.usedBytes + bytes > this.capacityBytes) return false;
    writeRecord(this.start + this.capacityBytes - this.#highBytes());
    this.#recordBytes += bytes;
    this.recordCount++;
    return true;
  }

  /** The bytes in use at the top of the block. */
  #highBytes(): number {
    return this.#recordBytes - this.recordCount * KEY_BYTES;
  }

  compact(): void {
    const hasNewKeys = this.keyCount > this.#sortedKeys;
    if (hasNewKeys && this.keyCount > 1) {
      this.keyCount = kernel.compactKeys(this.start, this.#sortedKeys, this.keyCount);
    }
    this.#sortedKeys = this.keyCount;
    // New keys are written over the index.
    if (this.recordCount > (hasNewKeys ? 0 : this.#sortedRecords)) this.#compactRecords();
  }

  #compactRecords(): void {
    const index = this.start + this.keyCount * KEY_BYTES;
    const count = kernel.compactRecords(index, this.start + this.capacityBytes, this.recordCount);
    this.recordCount = this.#sortedRecords = count;
    this.#recordBytes = memory.getInt32(index + 4, true) + count * KEY_BYTES;
  }

  clear(): void {
    this.keyCount = this.#sortedKeys = this.hint = 0;
    this.recordCount = this.#sortedRecords = this.#recordBytes = 0;
  }

  resize(capacityBytes: number): boolean {
    const lease = this.#lease;
    const start = resizeBlock(
      this.start,
      this.capacityBytes,
      capacityBytes,
      this.count * KEY_BYTES,
      this.#highBytes(),
    );
    if (start === 0 && capacityBytes > 0) return false;
    if (start === 0) leases?.unregister(lease);
    else if (this.start === 0) freeOnCollection(this, lease);
    this.start = lease.start = start;
    this.capacityBytes = lease.bytes = capacityBytes;
    return true;
  }

  forExtensions(action: (segment: number) => void, step: Step): void {
    if (this.recordCount > 0) forMixedExtensions(this, action, step);
    else forKeyExtensions(this, action, step);
  }

  forEach(action: (path: number[]) => void, step: Step): void {
    const began = step.number;
    let keys = 0;
    let records = 0;
    let key = keyPath(this, keys);
    let record = recordPath(this, records);
    for (let path; (path = key && (!record || comparePaths(key, record) < 0) ? key : record);) {
      if (path === key) key = keyPath(this, ++keys);
      else record = recordPath(this, ++records);
      action(path);
      if (step.number !== began) throw interrupted("forEachActive");
    }
  }
}
