import { expect, test } from "vitest";
import { Sheet } from "../../examples/patterns/spreadsheet.ts";
import { range } from "../support/paths.ts";
import { seeded } from "../support/random.ts";
import { sized } from "../support/sizes.ts";

const SEEDS = range(sized(1, 4));
const NAMES = range(20, (i) => `c${i}`);

/** Recomputes one cell from nothing. Returns its value, its depth and what it read. */
function recompute(formulas, name, callers = []) {
  const result = { value: "circular", depth: 0, inputs: [] };
  if (callers.includes(name)) return result;
  const read = (input) => {
    result.inputs.push(input);
    const { value, depth } = recompute(formulas, input, [...callers, name]);
    if (value === "circular") throw result;
    result.depth = Math.max(result.depth, depth + 1);
    return value;
  };
  try {
    result.value = formulas.get(name)?.(read) ?? 0;
  } catch (thrown) {
    if (thrown !== result) throw thrown;
  }
  return result;
}

function randomFormula(below) {
  const [a, b, c] = range(3, () => NAMES[below(NAMES.length)]);
  const constant = below(100);
  return [
    ...range(4, () => () => constant),
    (read) => read(a) + 1,
    (read) => (read(a) + read(b)) % 101,
    ...range(2, () => (read) => (read(a) % 2 ? read(b) : read(c) + constant)),
  ][below(8)];
}

const plain = (value) => (value instanceof Error ? "circular" : value);

test.each(SEEDS)("random edits agree with plain recomputation, with seed %i", (seed) => {
  const below = seeded(seed);
  const sheet = new Sheet();
  const formulas = new Map();
  const snapshot = () => NAMES.map((name) => plain(sheet.get(name)));
  const [completed, observed] = [[], []];
  const circles = new Set();
  for (const name of NAMES) sheet.observe(name, () => observed.push([name, snapshot()]));

  for (let edit = 0; edit < 500; edit++) {
    const [edited, formula, before] = [NAMES[below(20)], randomFormula(below), snapshot()];
    formulas.set(edited, formula);
    completed.length = observed.length = 0;
    sheet.set(edited, (read) => {
      const value = formula(read);
      completed.push(edited);
      return value;
    });

    const truth = new Map(NAMES.map((name) => [name, recompute(formulas, name)]));
    const values = [...truth.values()].map(({ value }) => value);
    expect(snapshot()).toEqual(values);
    expect(completed).toEqual([...new Set(completed)]);
    // An observer sees only the finished sheet, and hears once of each changed number.
    for (const [, seen] of observed) expect(seen).toEqual(values);
    const isNumber = (name) => truth.get(name).value !== "circular";
    expect(observed.map(([name]) => name).filter(isNumber)).toEqual(
      NAMES.filter((name, i) => values[i] !== before[i]).filter(isNumber),
    );

    for (const [name, { depth }] of truth) {
      if (isNumber(name)) {
        expect(sheet.rankOf(name)).toBe(depth);
        continue;
      }
      expect(sheet.rankOf(name)).toBeLessThan(NAMES.length);
      const circle = sheet.get(name).message.replace("circular reference: ", "").split(" → ");
      expect(circle.at(-1)).toBe(circle[0]);
      circle.slice(1).forEach((next, i) => expect(truth.get(circle[i]).inputs).toContain(next));
      circles.add(circle.join());
    }
  }
  expect(circles.size).toBeGreaterThan(10);
});

test("a circular reference is reported at once by name, and goes when it is mended", () => {
  const sheet = new Sheet();
  sheet.set("a", (read) => read("b") + 1);
  sheet.set("b", (read) => read("c") + 1);
  sheet.set("c", (read) => read("a") + 1);
  expect(sheet.get("c").message).toBe("circular reference: a → b → c → a");
  sheet.set("b", () => 10);
  expect(["a", "b", "c"].map((name) => sheet.get(name))).toEqual([11, 10, 12]);
});

test("reversing an edge is no circle, and a thousand reversals raise no rank", () => {
  const sheet = new Sheet();
  sheet.set("a", (read) => (read("flip") ? read("b") + 1 : 1));
  sheet.set("b", (read) => (read("flip") ? 10 : read("a") + 1));
  for (let edit = 0; edit < 1000; edit++) {
    sheet.set("flip", () => edit % 2);
    expect([sheet.get("a"), sheet.get("b"), sheet.rankOf("a"), sheet.rankOf("b")]).toEqual(
      edit % 2 ? [11, 10, 2, 1] : [1, 2, 1, 2],
    );
  }
});

test("while the edges stay as they are, each formula is called once an edit", () => {
  const sheet = new Sheet();
  let calls = 0;
  // Created in the opposite order to the one in which they must run.
  for (let i = 50; i > 0; i--) sheet.set(`c${i}`, (read) => (calls++, read(`c${i - 1}`) + 1));
  calls = 0;
  sheet.set("c0", () => 7);
  expect([sheet.get("c50"), calls]).toEqual([57, 50]);
});

test.each(range(4))(
  "wide formulas that catch errors get the right values, with seed %i",
  (seed) => {
    const below = seeded(seed);
    // Each setting of `mode` puts the cells in another order, and a cell reads only earlier ones.
    const orders = range(5, () => range(60, () => below(2 ** 30)));
    const formulas = range(60, (cell) => {
      const [inputs, catches] = [range(2 ** below(6), () => below(60)), below(2)];
      return (read) => {
        const order = orders[read("mode")];
        let total = cell;
        for (const input of inputs.filter((input) => order[input] < order[cell])) {
          try {
            total += read(`c${input}`);
          } catch (error) {
            if (!catches) throw error;
          }
        }
        if (total % 13 === 0) throw new Error(`c${cell} is unlucky`);
        return total % 1000;
      };
    });
    const sheet = new Sheet();
    formulas.forEach((formula, cell) => sheet.set(`c${cell}`, formula));

    for (const mode of range(30, () => below(5))) {
      sheet.set("mode", () => mode);
      const truth = new Map([["mode", mode]]);
      const read = (name) => {
        if (truth.get(name) instanceof Error) throw truth.get(name);
        return truth.get(name);
      };
      for (const cell of range(60).sort((a, b) => orders[mode][a] - orders[mode][b])) {
        try {
          truth.set(`c${cell}`, formulas[cell](read));
        } catch (error) {
          truth.set(`c${cell}`, error);
        }
      }
      expect([...truth.keys()].map((name) => sheet.get(name))).toEqual([...truth.values()]);
    }
  },
);

test("a cell that reads itself is a circle of one", () => {
  const sheet = new Sheet();
  sheet.set("a", (read) => read("a") + 1);
  expect(sheet.get("a").message).toBe("circular reference: a → a");
});
