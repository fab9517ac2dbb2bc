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
//   record   a longer code, behind a header (layout.ts)
//   index    the records in order, one u64 slot for each, written when the step ends (records.ts)
//   piece    ids that wait among the keys, until a compaction makes keys or records of them (pieces.ts)
//
// Between exported calls:
//   1. The facade keeps 8 free bytes for each record, so the index always fits.
//   2. After a compaction there is no piece, the keys ascend strictly, and the records are distinct.
//   3. Only `resizeBlock` allocates. Sorting works in place and in fixed scratch, and cannot fail.
//
// The optimizer does not inline every function that an inner loop calls. Those that must not cost a
// call are `@inline static`.

export { resizeBlock } from "./block";
export { INPUT, PROBE, encodePath, segmentBelow } from "./code";
export { ROOM, appendChunk, appendKey, appendPath, appendSegments, measureRecords } from "./append";
export { SCRATCH } from "./layout";
export { CHUNK } from "./chunk";
export { beginBatch, takeMarked, tryMarkChunk, unionOfChunk } from "./batch";
export { appendPiece, compactPieces } from "./pieces";
export { compactKeys } from "./keys";
export { seedHash } from "./hash";
export { dropRepeats } from "./repeats";
export { indexIfAscending, sortRecords } from "./records";
export { listPaths } from "./paths";
export { STACK, listExtensions, listKeys, listMore } from "./extensions";
