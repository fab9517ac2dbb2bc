// The *chunk* is the buffer in which the facade and the kernel hand each other many segments at once.
//
//   | room for a query's cursor | CHUNK_SEGMENTS u32 words | as many again, to sort them as u64 |
//                                 CHUNK

import { WORD_BYTES } from "./layout";
import { CHUNK_SEGMENTS, CURSOR_WORDS } from "./shared";

const CURSOR_ROOM = (CURSOR_WORDS * 4 + 7) & ~7;

export const CHUNK: usize = memory.data(CURSOR_ROOM + CHUNK_SEGMENTS * 8, 8) + CURSOR_ROOM;

export function segmentAddress(position: u32): usize {
  return CHUNK + <usize>position * WORD_BYTES;
}

export function segmentsBefore(address: usize): u32 {
  return <u32>((address - CHUNK) / WORD_BYTES);
}
