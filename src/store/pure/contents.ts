// What the parts of the pure store share. pure-store.ts has the layout.
//
// An *entry* is a word at the top that says where a path starts. Entries run downwards, so sorting
// them puts the greatest path at the lowest word. The *old* entries and paths are those that the last
// compaction left, sorted and distinct. The *new* ones follow them, in the order of their coming.

export interface Contents {
  readonly words: Uint32Array;
  count: number;
  /** Where the paths end. */
  endWord: number;
  oldCount: number;
  /** Where the old paths end. */
  oldEndWord: number;
}

/** Half a mebibyte: a larger hash table would no longer fit the second-level cache with its paths. */
export const SCRATCH_WORDS = 2 ** 17;

/** All the working memory of the thread's compactions. Pages that none has used take no memory. */
export const scratch = /* @__PURE__ */ new Uint32Array(SCRATCH_WORDS);
