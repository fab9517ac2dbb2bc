/** Where a store's paths lie in linear memory. assembly/index.ts has the diagram. */
export interface Block {
  /** The keys run from this word of memory up to `indexWord`, where the records' index starts. */
  readonly firstWord: number;
  readonly indexWord: number;
  readonly topByte: number;
  /** Keys and records. */
  readonly count: number;
  readonly recordCount: number;
  /** Changes whenever the block is emptied. */
  readonly generation: number;
  /** Does the sort that `compactLater` put off, if there is one. */
  ensureSorted(): void;
}
