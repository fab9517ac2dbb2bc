import * as main from "activation-queue";
import * as pure from "activation-queue/pure";
import { describe, expect, test, vi } from "vitest";
import { entries } from "../support/builds.ts";
import { fill, onClock, step } from "../support/queue.ts";

const target = () => ({ activate: vi.fn() });

test("the entries export the same names, and share every class but the queue", () => {
  expect(Object.keys(pure)).toEqual(Object.keys(main));
  expect(Object.keys(main).filter((key) => main[key] === pure[key])).toEqual([
    "AckActivator",
    "ActivateOnDrop",
    "Activator",
    "CapacityError",
  ]);
});

describe.each(entries)(
  "$name",
  ({ Activations, Activator, ActivateOnDrop, AckActivator, CapacityError }) => {
    test("an Activator stores one entry a step, however often it is called", () => {
      const queue = new Activations();
      const handle = queue.activator([1, 2]);
      expect([handle instanceof Activator, handle.path]).toEqual([true, [1, 2]]);
      for (let round = 0; round < 3; round++) {
        for (let i = 0; i < 100; i++) handle.activate();
        handle.activateAfter(0);
        handle.activateWithin(-1);
        expect([queue.stats().pending, step(queue)]).toEqual([1, [[1, 2]]]);
      }
    });

    test("an Activator sets timers as its queue does", () => {
      const { clock, queue } = onClock(Activations);
      const handle = queue.activator([1]);
      for (const ms of [5, 6]) handle.activateAfter(ms);
      for (const ms of [8, 7]) handle.activateWithin(ms);
      expect([4, 5, 6, 7, 8].map((time) => ((clock.time = time), step(queue).length))).toEqual([
        0, 1, 1, 1, 0,
      ]);
    });

    test("a refused Activator can try again", () => {
      const queue = new Activations({ maxBytes: 1024 });
      const handle = queue.activator([7]);
      fill(queue);
      expect(() => handle.activate()).toThrow(CapacityError);
      expect(() => handle.activate()).toThrow(CapacityError);
      queue.advance();
      handle.activate();
      expect(step(queue)).toEqual([[7]]);
    });

    test("ActivateOnDrop activates once, when the last of its clones is disposed", () => {
      const source = target();
      const token = new ActivateOnDrop("value", source);
      const clone = token.clone();
      const grandchild = clone.clone();
      token.dispose();
      token.dispose();
      clone[Symbol.dispose]();
      expect([source.activate.mock.calls.length, token.dropped, grandchild.value]).toEqual([
        0,
        false,
        "value",
      ]);
      source.activate.mockImplementation(() => expect(token.dropped).toBe(true));
      grandchild.dispose();
      grandchild.dispose();
      expect([source.activate.mock.calls.length, clone.dropped, grandchild.dropped]).toEqual([
        1,
        true,
        true,
      ]);
      expect(() => token.clone()).toThrow("disposed");
    });

    test("a token whose activation is refused is still held, and can be disposed again", () => {
      const queue = new Activations({ maxBytes: 1024 });
      const token = new ActivateOnDrop(0, queue.activator([7]));
      fill(queue);
      expect(() => token.dispose()).toThrow(CapacityError);
      expect(token.dropped).toBe(false);
      queue.advance();
      token.dispose();
      expect([token.dropped, step(queue)]).toEqual([true, [[7]]]);
    });

    test.each([undefined, 3])(
      "AckActivator with threshold %s wakes each target once, until ack",
      (threshold) => {
        const ack = new AckActivator({ threshold });
        const targets = [target(), target()];
        const wakes = () => targets.map(({ activate }) => activate.mock.calls.length);
        targets.forEach((each) => ack.register(each));
        for (let round = 0; round < 3; round++) {
          for (let i = 1; i < (threshold ?? 1); i++) ack.activate();
          expect(wakes()).toEqual([round, round]);
          for (let i = 0; i < 10; i++) ack.activate();
          expect(wakes()).toEqual([round + 1, round + 1]);
          ack.ack();
        }
      },
    );

    test("a target registered while it is silent is woken at once, and a removed one never", () => {
      const ack = new AckActivator();
      const [removed, late] = [target(), target()];
      ack.register(removed)();
      ack.activate();
      ack.register(late);
      expect(removed.activate).not.toHaveBeenCalled();
      expect(late.activate).toHaveBeenCalledOnce();
    });

    test("a target that throws costs no other its wake-up, and is tried again", () => {
      const ack = new AckActivator();
      const [failing, sound] = [target(), target()];
      failing.activate.mockImplementationOnce(() => expect.unreachable("full"));
      [failing, sound].forEach((each) => ack.register(each));
      expect(() => ack.activate()).toThrow("full");
      ack.activate();
      ack.activate();
      expect([failing, sound].map(({ activate }) => activate.mock.calls.length)).toEqual([2, 1]);
    });

    test("the wrappers refuse bad arguments by name", () => {
      expect(() => new ActivateOnDrop(1, {})).toThrow(
        "ActivateOnDrop: activator must be an object with an activate() method",
      );
      expect(() => new AckActivator().register(null)).toThrow(TypeError);
      expect(() => new AckActivator({ threshold: 0 })).toThrow(
        new RangeError("AckActivator: threshold must be a positive integer, got 0"),
      );
    });
  },
);
