// The kernel: memory and ordering. Its one caller is the *facade*, the TypeScript in src/store/wasm.
//
// Between calls the kernel keeps its heap, the batch and the queries in progress, the path encoded
// last, and hints that it checks before use. It knows of no queue, so one instance serves a thread.
//
//   linear memory   | scratch, tables, probe | heap of blocks -> | not yet mapped |
//
// A store owns one block. Each path is in it as a code: a byte string that sorts as the
// path does (code.ts). Codes run from high addresses to low, so that a
// little-endian load yields an integer that compares as the bytes do.
//
//   block   | keys -> | index | free | <- records |
//           start                               top
//
//   key      a code of up to 8 bytes, padded with zeros: one u64 (keys.ts)
//   record   a longer code, behind a header (records.ts)
//   index    the records in order, one u64 slot for each, written by a compaction
//
// Between exported calls:
//   1. The facade keeps 8 free bytes for each record, so the index always fits.
//   2. After a compaction, keys and index are each strictly ascending.
//   3. Only `resizeBlock` allocates. Sorting works in place and in fixed scratch, and cannot fail.
//
// The optimizer does not inline every function that an inner loop calls. Those that must not cost a
// call are `@inline static`.

export { resizeBlock } from "./block";
export { areAscending, compactKeys } from "./keys";
export { compactRecords } from "./records";
export { INPUT, PROBE, copyRecord, encodePath, segmentBelow } from "./code";
export { CHUNK } from "./chunk";
export { beginBatch, isChunkSorted, prepareChunk, takeMarked, unionOfSegments } from "./batch";
export { endOfSize, extensionBytes, pushKeys, pushRecords } from "./extend";
export { listPaths } from "./paths";
export { STACK, listExtensions, listKeys, listMore } from "./extensions";
