// The layout of a row: one path, and one timer for it. The table writes the first four words, which
// are the trie's *payload*, and the trie the rest. Lying together, they cost one cache miss.
//
//   | deadline (two words) | entry | ARMED, kind | parent | key | first child | sibling |

export const ENTRY = 2;
export const STATE = 3;
export const PAYLOAD_WORDS = 4;

export const PARENT = 4;
export const KEY = 5;
export const FIRST_CHILD = 6;
export const SIBLING = 7;

export const ROW_WORDS = 8;
export const ROW_DOUBLES = 4;

// The parts of the state.
export const KIND_BITS = 3;
export const ARMED = 4;

/** The row of the empty path. */
export const ROOT = 0;
export const NO_ROW = -1;

/** Ends a list of rows, and marks a free place in the trie's table. The root is in neither. */
export const END = 0;
/** The sibling of a row that is not in its parent's list. */
export const UNLINKED = -1;
