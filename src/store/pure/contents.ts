// What the parts of the pure store share. pure-store.ts has the layout.
//
// Each entry has a word at the top of the array, which says where its path starts. A variable named
// `entry` locates that word. These words run downwards, so sorting puts the greatest path at the
// lowest word. The *old* entries are those that the last compaction left, sorted and distinct. The
// *new* ones follow, in the order that they came.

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
