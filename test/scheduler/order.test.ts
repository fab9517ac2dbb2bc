import { describe, expect, test } from "vitest";
import { entries } from "../support/builds.ts";
import { range } from "../support/paths.ts";
import { fill } from "../support/queue.ts";
import { logged, thrownBy } from "../support/scheduler.ts";

describe.each(entries)("$name", ({ Activations, CapacityError }) => {
  test("a step runs operators by rank, then by path", () => {
    const { scheduler, add, stepLog } = logged(Activations);
    const early = scheduler.scope();
    const [a, b] = [add("a"), add("b"), add("c"), add("d", undefined, early)];
    [a.rank, b.rank] = [2 ** 20, 1];
    expect(stepLog()).toBe("d c b a");
  });

  test.each([23, 24, 25, 3000])("%i operators added to alternate scopes run in order", (count) => {
    const { scheduler } = logged(Activations);
    const scopes = range(3, () => scheduler.scope());
    const ran = [];
    const operators = range(count, (i) =>
      scopes[i % 3].operator(() => ran.push(i), { rank: i % 5 === 0 ? 70_000 : 0 }),
    );
    scheduler.step();
    const order = (i, j) => operators[i].rank - operators[j].rank || (i % 3) - (j % 3) || i - j;
    expect(ran).toEqual(range(count).sort(order));
  });

  test("the cursor stays where the running operator started", () => {
    const { scheduler, add, stepLog } = logged(Activations);
    const [below, above] = [add("below"), add("above")];
    scheduler.step();
    const mover = add("mover", (self) => {
      self.rank = 9;
      for (const operator of [below, above]) operator.activate();
    });
    [mover.rank, above.rank] = [1, 2];
    expect([stepLog(), stepLog()]).toEqual(["mover above", "below"]);
  });

  test("an operator created during a step waits for the next, whatever its rank", () => {
    const { add, stepLog } = logged(Activations);
    add("parent", () => Object.assign(add("child"), { rank: 5 }).activate());
    expect([stepLog(), stepLog()]).toEqual(["parent", "child"]);
  });

  test("a new rank moves a waiting operator: within the step, or behind the cursor to the next", () => {
    const { add, stepLog } = logged(Activations);
    const [a, b] = [add("a"), add("b")];
    const [mover, c] = [add("mover", () => ([a.rank, b.rank] = [4, 0])), add("c")];
    [mover.rank, a.rank, b.rank, c.rank] = [1, 2, 2, 3];
    expect([stepLog(), stepLog()]).toEqual(["mover c a", "b"]);
  });

  test("an operator that waits for the next step goes on waiting when its rank rises", () => {
    const { add, stepLog } = logged(Activations);
    const early = add("early");
    add("late", () => (early.activate(), (early.rank = 5)));
    expect([stepLog(), stepLog()]).toEqual(["early late", "early"]);
  });

  test("an operator that raises its rank and activates itself runs again, and counts twice", () => {
    const { scheduler, log, add } = logged(Activations);
    add("join", (self) => self.rank === 0 && ((self.rank = 1), self.activate()));
    add("input");
    expect([scheduler.step(), log]).toEqual([3, ["join", "input", "join"]]);
  });

  test("a cycle of rising ranks ends in a RangeError that names the operator", () => {
    const { scheduler } = logged(Activations);
    const climber = scheduler.operator((self) => (self.rank++, self.activate()), { name: "up" });
    const { cause } = thrownBy(() => scheduler.step());
    expect([cause.name, climber.rank]).toEqual(["RangeError", 2 ** 20]);
    expect(cause.message).toMatch('operator "up" at [0]: rank must be an integer in [0, 2^20]');
  });

  test.each([
    ...[-1, 0.5, 2 ** 20 + 1, NaN, Infinity].map((rank) => [rank, RangeError]),
    ...["1", null, 1n].map((rank) => [rank, TypeError]),
  ])("the rank %o is refused by name, and changes nothing", (rank, kind) => {
    const { scheduler } = logged(Activations);
    const operator = scheduler.operator(() => {}, { name: "old", rank: 3 });
    const errors = [
      thrownBy(() => (operator.rank = rank)),
      thrownBy(() => scheduler.operator(() => {}, { name: "new", rank })),
    ];
    expect(errors.map((error) => error.constructor)).toEqual([kind, kind]);
    expect(errors.map(({ message }) => /"(\w+)" at/.exec(message)[1])).toEqual(["old", "new"]);
    expect([operator.rank, scheduler.step(), scheduler.scope().path]).toEqual([3, 1, [1]]);
  });

  test("a full queue refuses a move to the next step, and the operator keeps its turn", () => {
    const { queue, add, stepLog } = logged(Activations, { maxBytes: 512 });
    const moved = add("moved");
    add("mover", () => {
      fill(queue, (i) => [9, i]);
      expect(() => (moved.rank = 0)).toThrow(CapacityError);
    });
    moved.rank = 1;
    expect([stepLog(), moved.rank]).toEqual(["mover moved", 1]);
  });
});
