// Paths and answers, worked out with none of the library's code.

/** Both sides of each change in a segment's encoded width, and the ends of the range. */
export const EDGE_SEGMENTS = [
  0,
  1,
  ...[7, 8, 14, 16, 20, 28, 30, 31].flatMap((bits) => [2 ** bits - 1, 2 ** bits]),
  2 ** 32 - 1,
];

export const range = (length, item = (index) => index) =>
  Array.from({ length }, (_, index) => item(index));

/** Each of `sizes`, with the numbers just below and above it. */
export const around = (...sizes) => sizes.flatMap((size) => [size - 1, size, size + 1]);

/** Text that sorts as the path does, and starts with the text of each of its prefixes. */
export const spell = (path) =>
  path.map((segment) => String.fromCharCode(segment >>> 16, segment & 0xffff)).join("");

export function sortedDistinct(paths) {
  const bySpelling = new Map(paths.map((path) => [spell(path), path]));
  return [...bySpelling.keys()].sort().map((spelling) => bySpelling.get(spelling));
}

export const startsWith = (path, prefix) =>
  prefix.every((segment, index) => path[index] === segment);

export function extensionsIn(sortedPaths, prefix) {
  const longer = sortedPaths.filter(
    (path) => path.length > prefix.length && startsWith(path, prefix),
  );
  return [...new Set(longer.map((path) => path[prefix.length]))];
}

/** Kinds of path that take different routes through the kernel. `below` is a seeded source. */
export const SHAPES = {
  few: (below) => [below(3), below(3)],
  narrow: (below) => range(below(5), () => below(100)),
  wide: (below) => [below(300), below(20_000)],
  sparse: (below) => [below(4), below(2 ** 32)],
  edges: (below) => range(below(5), () => EDGE_SEGMENTS[below(EDGE_SEGMENTS.length)]),
  mixed: (below) => [below(400), ...range(below(12), () => below(2))],
  deep: (below) => [...range(12), below(200), below(3)],
};
