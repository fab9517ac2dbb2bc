// The place where the facade and the kernel hand each other many segments at once.
//
//   | room for a query's cursor | CHUNK_SEGMENTS u32 words | one spare word |
//                                 CHUNK

import { WORD_BYTES } from "./layout";
import { CHUNK_SEGMENTS, CURSOR_WORDS } from "./shared";

export const CHUNK: usize =
  memory.data((CURSOR_WORDS + CHUNK_SEGMENTS + 1) * 4, 16) + CURSOR_WORDS * 4;

export function segmentAddress(position: u32): usize {
  return CHUNK + <usize>position * WORD_BYTES;
}

export function segmentsBefore(address: usize): u32 {
  return <u32>((address - CHUNK) / WORD_BYTES);
}
