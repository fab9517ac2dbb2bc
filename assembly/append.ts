// Writes new entries into a block's free room: keys upwards from its start, and records downwards from
// its end. They count only once the facade has accepted them, so a call that is refused leaves no trace.

import { segmentAddress } from "./chunk";
import { Format, PROBE, copyRecord, encodePath, probeKey, windowBelow } from "./code";
import { KEY_BYTES, Records, WORD_BYTES, codeAddress, recordBytesFor } from "./layout";
import { MAX_SEGMENT_BYTES } from "./shared";

/** What is left of the free room after a call that wrote many entries. The facade reads it. */
@unmanaged
class Room {
  nextKey: usize;
  nextRecord: usize;
  recordsAdded: u32;
}

export const ROOM: usize = memory.data(offsetof<Room>(), 4);

export function room(): Room {
  return changetype<Room>(ROOM);
}

export function openRoom(key: usize, record: usize): void {
  room().nextKey = key;
  room().nextRecord = record;
  room().recordsAdded = 0;
}

/**
 * Appends the path of `length` segments at INPUT. Returns 0 for a key. Otherwise it returns the size of
 * a record, which it has written if there is room for that and its slot in the index.
 */
export function appendPath(key: usize, record: usize, length: u32): usize {
  // Encoding straight into the block saves a copy, but needs room for the longest code.
  const hasRoom = recordBytesFor(length * MAX_SEGMENT_BYTES) + KEY_BYTES <= record - key;
  const target = hasRoom ? record : PROBE;
  const codeBytes = encodePath(target, length);
  if (codeBytes <= <u32>KEY_BYTES) {
    store<u64>(key, windowBelow(codeAddress(target)));
    return 0;
  }
  const bytes = recordBytesFor(codeBytes);
  if (!hasRoom && bytes + KEY_BYTES <= record - key) copyRecord(record, PROBE);
  return bytes;
}

/** As `appendPath`, for the first one to three of these segments, which need not be in an array. */
export function appendSegments(
  key: usize,
  record: usize,
  length: u32,
  a: u32,
  b: u32,
  c: u32,
): usize {
  const first = Format.codeFor(a);
  const secondAt = Format.of(a).width;
  let second: u64 = 0;
  let third: u64 = 0;
  let codeBytes = secondAt;
  if (length > 1) {
    second = Format.codeFor(b);
    codeBytes += Format.of(b).width;
  }
  const thirdAt = codeBytes;
  if (length > 2) {
    third = Format.codeFor(c);
    codeBytes += Format.of(c).width;
  }
  if (codeBytes <= <u32>KEY_BYTES) {
    store<u64>(key, first | (second >> (8 * secondAt)) | (third >> (8 * thirdAt)));
    return 0;
  }
  const bytes = recordBytesFor(codeBytes);
  if (bytes + KEY_BYTES > record - key) return bytes;
  const window = codeAddress(record) - KEY_BYTES;
  store<u64>(window, first);
  store<u64>(window - secondAt, second);
  store<u64>(window - thirdAt, third);
  store<u64>(window - codeBytes, 0);
  Records.writeHeader(record, codeBytes);
  return bytes;
}

/** Appends the extension of a prefix of up to three `bytes`, which are the start of `high`. */
export function appendKey(key: usize, high: u32, bytes: u32, id: u32): void {
  store<u64>(key, ((<u64>high) << 32) | (Format.codeFor(id) >> (8 * bytes)));
}

/**
 * Appends an extension of `prefix`, a record whose code has `bytes`, for each id in [next, end) that
 * differs from the one before. It writes nothing but the entries, and so may use up the ids' own room.
 */
export function appendExtensions(prefix: usize, bytes: u32, next: usize, end: usize): void {
  const head = windowBelow(codeAddress(prefix));
  const shift = <u64>(8 * bytes);
  let key = room().nextKey;
  let previous = ~load<u32>(next);
  if (bytes + MAX_SEGMENT_BYTES <= <u32>KEY_BYTES) {
    // The processor cannot guess which ids are repeats, so those are written too, and overwritten.
    for (; next < end; next += WORD_BYTES) {
      const id = load<u32>(next);
      store<u64>(key, head | (Format.codeFor(id) >> shift));
      key += usize(id != previous) * KEY_BYTES;
      previous = id;
    }
    room().nextKey = key;
    return;
  }

  // These are the prefix's last eight bytes. If it has fewer, the others land on a record's header.
  const tail = load<u64>(codeAddress(prefix) - bytes);
  let record = room().nextRecord;
  let records: u32 = 0;
  for (; next < end; next += WORD_BYTES) {
    const id = load<u32>(next);
    if (id == previous) continue;
    previous = id;
    const width = Format.of(id).width;
    const codeBytes = bytes + width;
    if (codeBytes <= <u32>KEY_BYTES) {
      store<u64>(key, head | (Format.codeFor(id) >> shift));
      key += KEY_BYTES;
      continue;
    }
    const floor = record - recordBytesFor(codeBytes);
    store<u32>(floor, 0);
    store<u64>(codeAddress(record) - codeBytes, Format.codeFor(id) >> (64 - 8 * width));
    store<u64>(codeAddress(record) - bytes, tail);
    for (let copied = KEY_BYTES; copied < <usize>bytes; copied += KEY_BYTES) {
      store<u64>(codeAddress(record) - copied, load<u64>(codeAddress(prefix) - copied));
    }
    Records.writeHeader(record, codeBytes);
    record = floor;
    records++;
  }
  room().nextKey = key;
  room().nextRecord = record;
  room().recordsAdded += records;
}

/**
 * Appends the extensions for `count` ids of the chunk, from position `from`, and reports in ROOM. The
 * prefix is the key `high`:`low` if it fits one, and otherwise PROBE.
 */
export function appendChunk(
  key: usize,
  record: usize,
  from: u32,
  count: u32,
  high: u32,
  low: u32,
  bytes: u32,
): void {
  probeKey(high, low, bytes);
  openRoom(key, record);
  appendExtensions(PROBE, bytes, segmentAddress(from), segmentAddress(from + count));
}

/** The size of the records that `count` ids of the chunk, from `from`, make with a prefix of `bytes`. */
export function measureRecords(from: u32, count: u32, bytes: u32): usize {
  let total: usize = 0;
  const end = segmentAddress(from + count);
  for (let next = segmentAddress(from); next < end; next += WORD_BYTES) {
    const codeBytes = bytes + Format.of(load<u32>(next)).width;
    total += select<usize>(recordBytesFor(codeBytes), 0, codeBytes > <u32>KEY_BYTES);
  }
  return total;
}
