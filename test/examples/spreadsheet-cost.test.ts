// An edit costs in proportion to the sheet, whatever its shape and the order of its cells.

import { describe, expect, test } from "vitest";
import { Sheet } from "../../examples/patterns/spreadsheet.ts";
import { range } from "../support/paths.ts";
import { seeded } from "../support/random.ts";
import { sized } from "../support/sizes.ts";

const sum = (names) => (read) => names.reduce((total, name) => total + read(name), 0);
const column = (letter, length) => range(length, (i) => `${letter}${i}`);

/** A column in which each cell is one more than the cell above, and the first than `top`. */
const chain = (names, top) =>
  names.map((name, i) => [name, (read) => read(names[i - 1] ?? top) + 1]);

/** The formulas read nothing more while `on` is 0, so switching it on makes all their edges new. */
const switched = (cells) =>
  cells.map(([name, formula]) => [name, (read) => (read("on") ? formula(read) : 0)]);

const ORDERS = {
  "top down": (cells) => cells,
  "bottom up": (cells) => cells.toReversed(),
  shuffled: (cells) => {
    const below = seeded(1);
    const drawn = cells.map((cell) => [below(2 ** 30), cell]);
    return drawn.sort(([a], [b]) => a - b).map(([, cell]) => cell);
  },
};

/** A sheet whose operators are created in the given order. `edit` counts what the formulas do. */
function counted(cells, order) {
  const sheet = new Sheet();
  let [reads, depth, deepest] = [0, 0, 0];
  for (const [name] of order(cells)) sheet.get(name);
  for (const [name, formula] of cells) {
    sheet.set(name, (read) => {
      deepest = Math.max(deepest, ++depth);
      try {
        return formula((input) => (reads++, read(input)));
      } finally {
        depth--;
      }
    });
  }
  const edit = (name, formula) => {
    reads = deepest = 0;
    sheet.set(name, formula);
    return { reads, deepest };
  };
  return { sheet, edit };
}

/** Switches the cells on. They must cost at most `factor` times what they do once they are ranked. */
function switchOn(cells, order, factor) {
  const { sheet, edit } = counted(switched(cells), order);
  const [first, again] = [edit("on", () => 1), edit("on", () => 2)];
  expect(again.deepest).toBe(1);
  expect(first.reads).toBeLessThanOrEqual(factor * again.reads);
  expect(first.deepest).toBeLessThanOrEqual(Math.log2(again.reads));
  return { sheet, edit, needed: again.reads };
}

describe.each(Object.entries(ORDERS))("with cells created %s", (_, order) => {
  test.each([
    ["first", (names) => names],
    ["last", (names) => names.toReversed()],
  ])("a sum that reads its %s balance first is mended in two reads a row", (_, arrange) => {
    const balances = column("b", 4000);
    const cells = [...chain(balances, "opening"), ["total", sum(arrange(balances))]];
    const { sheet, edit } = counted(cells, order);
    const broken = edit("opening", () => JSON.parse("?"));
    expect([sheet.get("total"), broken.reads]).toEqual([expect.any(SyntaxError), 4001]);
    const mended = edit("opening", () => 10);
    expect([sheet.get("total"), mended.reads]).toEqual([40_000 + (4000 * 4001) / 2, 8000]);
  });

  test("a long column whose first row must wait reads each input twice at most", () => {
    const rows = column("row", sized(2000, 20_000));
    const cells = [...chain(column("slow", 3), "on"), ...chain(rows, "slow2")];
    const { sheet, needed } = switchOn(cells, order, 2);
    expect([sheet.get(rows.at(-1)), needed]).toEqual([rows.length + 5, 2 * rows.length + 6]);
  });

  test("a sum over a column of new edges reads each input twice at most", () => {
    const rows = column("row", 2000);
    const { sheet } = switchOn([...chain(rows, "zero"), ["total", sum(rows)]], order, 2);
    expect(sheet.get("total")).toBe((2000 * 2001) / 2);
  });

  test("a sum of the ends of many chains does not start again for each", () => {
    const chains = range(300, (i) => column(`c${i}.`, 10));
    const ends = chains.map((names) => names.at(-1));
    const cells = [...chains.flatMap((names) => chain(names, "zero")), ["total", sum(ends)]];
    expect(switchOn(cells, order, 2).sheet.get("total")).toBe(3000);
  });

  test("sums of sums cost a small multiple of their reads", () => {
    const tree = (name, height) => {
      if (height === 0) return [[name, () => 1]];
      const children = column(`${name}.`, 14);
      return [...children.flatMap((child) => tree(child, height - 1)), [name, sum(children)]];
    };
    expect(switchOn(tree("total", 3), order, 2).sheet.get("total")).toBe(14 ** 3);
  });

  test("so do rows that each read every row above", () => {
    const rows = column("row", 150);
    const highest = (names) => (read) => Math.max(0, ...names.map((name) => read(name))) + 1;
    const cells = rows.map((name, i) => [name, highest(rows.slice(0, i))]);
    expect(switchOn(cells, order, 2).sheet.get("row149")).toBe(150);
  });

  test("so do subtotals that carry the last one forward, halfway through their rows", () => {
    const cells = range(60).flatMap((page) => {
      const rows = column(`p${page}.`, 60);
      const inputs = rows.toSpliced(30, 0, `subtotal${page - 1}`);
      return [...rows.map((name) => [name, () => 1]), [`subtotal${page}`, sum(inputs)]];
    });
    expect(switchOn(cells, order, 2).sheet.get("subtotal59")).toBe(3600);
  });

  test("a long circle is made and broken in two reads a cell", () => {
    const rows = column("row", 5000);
    const { sheet, edit } = counted(chain(rows, "top"), order);
    expect(edit("top", (read) => read("row4999")).reads).toBeLessThanOrEqual(10_000);
    expect(sheet.get("top").message.split(" → ")).toHaveLength(5002);
    expect(edit("top", () => 1).reads).toBeLessThanOrEqual(10_000);
    expect([sheet.get("row4999"), sheet.rankOf("row4999")]).toEqual([5001, 5000]);
  });
});
