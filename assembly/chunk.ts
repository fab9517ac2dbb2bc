// The *chunk* is the buffer in which the facade and the kernel hand each other many segments at once.

import { WORD_BYTES } from "./layout";
import { CHUNK_SEGMENTS } from "./shared";

export const CHUNK: usize = memory.data(CHUNK_SEGMENTS * 4, 8);

export function segmentAddress(position: u32): usize {
  return CHUNK + <usize>position * WORD_BYTES;
}

export function segmentsBefore(address: usize): u32 {
  return <u32>((address - CHUNK) / WORD_BYTES);
}
