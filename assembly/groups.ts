// A *group* stands for all the pieces of one prefix, during a compaction. Groups have a fixed area,
// which they fill as records fill a block. The hash table that finds them lies in the scratch.
//
//   area   | slots -> | free | <- prefix, as a record | Group | prefix, as a record | Group |

import { copyRecord } from "./code";
import { Hash } from "./hash";
import { SCRATCH, WORD_BYTES, keyAddress, recordBytes, recordOf } from "./layout";
import { sortSlots } from "./records";

/** Room for 6,371 prefixes of up to 11 bytes. */
const AREA_BYTES: usize = 224 * 1024;
const AREA: usize = memory.data(<i32>AREA_BYTES, 8);
const TOP: usize = AREA + AREA_BYTES;

/** The table is at most a quarter full. */
const PLACES_PER_GROUP: u32 = 4;
const MAX_PLACES: u32 = 1 << 15;

/** Its address is also that of its prefix, since a record is named by the address just above it. */
@unmanaged
export class Group {
  prefixBytes: u32;
  /** The size of its ids. Once the groups are laid out, it is the address of the next to be gathered. */
  cursor: usize;
}

let groupCount: u32 = 0;
let floor: usize = TOP;
let placeMask: u32 = 0;

/** Forgets all groups, ahead of at most `pieceCount` pieces. */
export function clearGroups(pieceCount: u32): void {
  groupCount = 0;
  floor = TOP;
  placeMask = u32.MAX_VALUE >> clz(min(PLACES_PER_GROUP * pieceCount, MAX_PLACES - 1));
  memory.fill(SCRATCH, 0, <usize>(placeMask + 1) * WORD_BYTES);
}

/** The address of the group for a prefix, a record whose code has `bytes`. It is 0 if there is no room. */
export function findOrAddGroup(prefix: usize, bytes: u32): usize {
  const size = recordBytes(prefix);
  let place = Hash.of(prefix, prefix - size) & placeMask;
  for (let found: usize; (found = load<usize>(<usize>place * WORD_BYTES, SCRATCH));) {
    if (Hash.areEqual(prefix, prefix - size, found)) return found;
    place = (place + 1) & placeMask;
  }
  const group = floor - offsetof<Group>();
  if (group - size < keyAddress(AREA, groupCount + 1)) return 0;
  floor = group - size;
  copyRecord(group, prefix);
  changetype<Group>(group).prefixBytes = bytes;
  changetype<Group>(group).cursor = 0;
  store<usize>(keyAddress(AREA, groupCount++), TOP - group);
  store<usize>(<usize>place * WORD_BYTES, group, SCRATCH);
  return group;
}

/** Puts the groups in order of their prefixes, and returns how many there are. It uses the scratch. */
export function sortGroups(): u32 {
  if (groupCount > 1) sortSlots(AREA, keyAddress(AREA, groupCount), TOP, 0);
  return groupCount;
}

export function groupAt(position: u32): Group {
  return changetype<Group>(recordOf(keyAddress(AREA, position), TOP));
}
