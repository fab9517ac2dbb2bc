// The numbers that the kernel and the facade must agree on. Both compilers read this file, so it
// holds constants alone, without types. It imports nothing, which lets the bundler inline them.

export const MAX_SEGMENTS = 256;

export const MAX_SEGMENT_BYTES = 5;

export const WORD_BYTES = 4;
export const KEY_BYTES = 8;
export const RECORD_HEADER_BYTES = 8;

// The rows of the table in code.ts. A segment up to MAX_n takes n bytes. The code of one or two
// bytes is the segment plus BIAS_n.
export const MAX_1 = 0x7f;
export const BIAS_1 = 1;
export const MAX_2 = 0x3fff;
export const BIAS_2 = 0x9000;
export const MAX_3 = 0xfffff;
export const MAX_4 = 0xfffffff;

/** A code of three bytes or more starts with four bits that hold its length plus this. */
export const LENGTH_BIAS = 0xa;

// The stack of query frames in extensions.ts.
export const CURSOR_WORDS = 5;
export const FRAME_SEGMENTS = 128;
export const STACK_WORDS = 0x40000;

/** The frame for `extensions` lies in the scratch, and has room for this many. */
export const ANSWER_SEGMENTS = 0x3fff0;

/** A batch reaches the kernel this many segments at a time. */
export const CHUNK_SEGMENTS = 0x10000;

// A piece, in pieces.ts. Its header and its prefix take as much room as its ids, or less, so it has at
// least eight.
export const PIECE_HEADER_BYTES = 12;
export const MIN_PIECE_IDS = 8;
export const NO_PIECE = -1;
