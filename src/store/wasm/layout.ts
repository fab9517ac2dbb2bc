// Sizes that the kernel fixes. This file imports nothing, which lets the bundler inline them.

export const KEY_BYTES = 8;
export const RECORD_HEADER_BYTES = 8;

/** In place of a packed word: no code starts with the byte 0xff. */
export const UNFIT = -1;

/** Up to this many keys are quicker to scan than to have the kernel search. */
export const TINY_KEYS = 8;

// The frames of assembly/extensions.ts.
export const CURSOR_WORDS = 5;
export const BATCH_SEGMENTS = 128;
export const STACK_WORDS = 2 ** 18;
