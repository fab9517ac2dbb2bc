// A *piece* is part of a batch that waits among a block's keys as it came, so that a compaction can sort
// it as 32-bit ids. It takes the room of as many keys as it has ids, and the ids take half of that.
//
//   piece   | Piece | free | prefix, as a record | ids ... |
//                                                  middle
//
// A compaction gathers each prefix's ids in that same room, so it needs no other for any number of them.
// Below, k is a key that came singly, and a and b are the ids of two prefixes:
//
//   as they came   | k | ..bb | k | ..aa | ..bb |
//   packed         | k | bb | k | aa | bb | free |
//   gathered       | k | k | free  | aa | bb bb |
//   unpacked       | k | k | keys of a, then of b -> |
//
// The keys never catch up with the ids that they are made from. Records go to the block's other end,
// where the facade has kept room for them.

import { appendExtensions, openRoom, room } from "./append";
import { segmentAddress } from "./chunk";
import { PROBE, copyRecord, probeKey } from "./code";
import { Group, clearGroups, findOrAddGroup, groupAt, sortGroups } from "./groups";
import { sortIds } from "./ids";
import { compactKeys, joinKeys } from "./keys";
import {
  KEY_BYTES,
  SCRATCH,
  SCRATCH_BYTES,
  WORD_BYTES,
  hashAddress,
  keyAddress,
  keysBetween,
  recordBytes,
} from "./layout";
import { MIN_PIECE_IDS, NO_PIECE, PIECE_HEADER_BYTES } from "./shared";

@unmanaged
class Piece {
  /** The position among the keys of the piece before it; or, during a compaction, of the one after. */
  link: i32;
  /** The size of its ids. */
  bytes: usize;
  /** The length of its prefix's code. */
  prefixBytes: u32;

  @inline static at(start: usize, position: i32): Piece {
    return changetype<Piece>(keyAddress(start, position));
  }

  @inline static middle(piece: Piece): usize {
    return changetype<usize>(piece) + piece.bytes;
  }

  /** A compaction notes the address of its group, or 0, in place of its prefix's hash. */
  @inline static groupNote(piece: Piece): usize {
    return hashAddress(Piece.middle(piece));
  }
}

/** Where a piece's ids lie once they are packed, and whose they are. The list of these is in the scratch. */
@unmanaged
class Packed {
  ids: usize;
  bytes: usize;
  group: usize;
}

const MAX_PACKED: u32 = <u32>(SCRATCH_BYTES / offsetof<Packed>());

/** Copies `bytes`, which are often none, and returns where the copy ends. */
function move(target: usize, source: usize, bytes: usize): usize {
  if (bytes) memory.copy(target, source, bytes);
  return target + bytes;
}

/** As `appendChunk`, but the ids wait at `key` as a piece. `link` is the position of the last one. */
export function appendPiece(
  key: usize,
  link: i32,
  from: u32,
  count: u32,
  high: u32,
  low: u32,
  bytes: u32,
): void {
  const piece = changetype<Piece>(key);
  piece.bytes = <usize>count * WORD_BYTES;
  probeKey(high, low, bytes);
  assert(offsetof<Piece>() == PIECE_HEADER_BYTES, "the facade expects another header");
  assert(offsetof<Piece>() + recordBytes(PROBE) <= piece.bytes, "no room for the prefix");
  // This comes before `prefixBytes` is written, since it may overwrite the word below the copy.
  copyRecord(Piece.middle(piece), PROBE);
  piece.link = link;
  piece.prefixBytes = bytes;
  move(Piece.middle(piece), segmentAddress(from), piece.bytes);
}

/** The size of all the ids that have a group. */
let groupedBytes: usize = 0;

/** Gives the pieces their groups, as far as there is room, and turns the links round. Returns the first. */
function groupPieces(start: usize, keys: u32, position: i32): i32 {
  clearGroups(keys / MIN_PIECE_IDS);
  groupedBytes = 0;
  let following = NO_PIECE;
  for (let count: u32 = 0; position != NO_PIECE; count++) {
    const piece = Piece.at(start, position);
    const group = count < MAX_PACKED ? findOrAddGroup(Piece.middle(piece), piece.prefixBytes) : 0;
    store<usize>(Piece.groupNote(piece), group);
    if (group) {
      changetype<Group>(group).cursor += piece.bytes;
      groupedBytes += piece.bytes;
    }
    const previous = piece.link;
    piece.link = following;
    following = position;
    position = previous;
  }
  return following;
}

/**
 * Slides the keys and ids below `end` together, from the piece at `position` on, and leaves their end in
 * ROOM. A piece that has no group becomes entries at once. Returns where the list of the others ends.
 */
function packPieces(start: usize, end: usize, position: i32): usize {
  let list = SCRATCH;
  let source = keyAddress(start, position);
  let target = source;
  while (position != NO_PIECE) {
    const piece = Piece.at(start, position);
    const ids = Piece.middle(piece);
    const bytes = piece.bytes;
    const prefixBytes = piece.prefixBytes;
    const group = load<usize>(Piece.groupNote(piece));
    position = piece.link;
    target = move(target, source, changetype<usize>(piece) - source);
    if (group) {
      const packed = changetype<Packed>(list);
      packed.ids = target;
      packed.bytes = bytes;
      packed.group = group;
      list += offsetof<Packed>();
      target = move(target, ids, bytes);
    } else {
      copyRecord(PROBE, ids);
      room().nextKey = target;
      appendExtensions(PROBE, prefixBytes, ids, ids + bytes);
      target = room().nextKey;
    }
    source = ids + bytes;
  }
  room().nextKey = move(target, source, end - source);
  return list;
}

/** Moves the packed ids to their groups' places, and closes up the keys between them. Returns their end. */
function gatherIds(listEnd: usize, packedEnd: usize): usize {
  // The list is not empty, since the first piece to be given a group always gets one.
  let source = changetype<Packed>(SCRATCH).ids;
  let target = source;
  for (let list = SCRATCH; list < listEnd; list += offsetof<Packed>()) {
    const packed = changetype<Packed>(list);
    const group = changetype<Group>(packed.group);
    target = move(target, source, packed.ids - source);
    group.cursor = move(group.cursor, packed.ids, packed.bytes);
    source = packed.ids + packed.bytes;
  }
  return move(target, source, packedEnd - source);
}

/**
 * As `compactKeys`, for `count` keys among which pieces wait, the last at `lastPiece`. It appends their
 * records from `record`, and reports in ROOM.
 */
export function compactPieces(
  start: usize,
  sorted: u32,
  count: u32,
  lastPiece: i32,
  record: usize,
): void {
  const end = keyAddress(start, count);
  const firstPiece = groupPieces(start, count, lastPiece);
  const groupCount = sortGroups();
  let ids = end - groupedBytes;
  for (let position: u32 = 0, next = ids; position < groupCount; position++) {
    const bytes = groupAt(position).cursor;
    groupAt(position).cursor = next;
    next += bytes;
  }

  openRoom(start, record);
  const listEnd = packPieces(start, end, firstPiece);
  let singles = keysBetween(start, gatherIds(listEnd, room().nextKey));
  if (singles > sorted) singles = compactKeys(start, sorted, singles);

  const middle = (room().nextKey = keyAddress(start, singles));
  // The keys of two groups interleave if the prefix of one extends the other's.
  let areInOrder = true;
  for (let position: u32 = 0; position < groupCount; position++) {
    const group = groupAt(position);
    const first = room().nextKey;
    const idsEnd = sortIds(ids, group.cursor, first);
    appendExtensions(changetype<usize>(group), group.prefixBytes, ids, idsEnd);
    const followsOthers = first > middle && first < room().nextKey;
    if (followsOthers && load<u64>(first - KEY_BYTES) > load<u64>(first)) areInOrder = false;
    ids = group.cursor;
  }
  const keysEnd = room().nextKey;
  room().nextKey = areInOrder
    ? joinKeys(start, middle, keysEnd)
    : keyAddress(start, compactKeys(start, singles, keysBetween(start, keysEnd)));
}
