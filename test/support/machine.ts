// Runs a program from operations.ts on real queues and on models, and throws where they differ.

import assert from "node:assert/strict";
import { Model } from "./model.ts";
import { SHAPES, extensionsIn } from "./paths.ts";
import { active } from "./queue.ts";
import { seeded } from "./random.ts";

const PLANNED = new Error("a callback's own error");

class Machine {
  time = 0;

  constructor(Activations, options) {
    this.Activations = Activations;
    this.pairs = options.map((each) => this.createPair(each));
  }

  createPair(options) {
    const settings = { ...options, now: () => this.time };
    return {
      queue: new this.Activations(settings),
      model: new Model(settings),
      handles: new Map(),
    };
  }

  run(operations) {
    for (const operation of operations) {
      const pair = this.pairs[operation.target];
      const { kind, path, ms } = operation;
      if (kind in this) this[kind](pair, operation);
      else for (const side of [pair.queue, pair.model]) side[kind](path, ms);
      this.compare(pair);
    }
  }

  compare({ queue, model }) {
    const { bytes, ...counts } = queue.stats();
    assert.deepEqual(counts, model.stats());
    assert.ok(counts.pending <= counts.threshold && bytes >= 8 * (counts.pending + counts.active));
    assert.equal(queue.hasPending, model.hasPending);
    assert.equal(queue.emptyFor(), model.emptyFor());
    assert.equal(queue.pendingIn(), model.pendingIn());
  }

  activate({ queue, model }, { path, typed }) {
    queue.activate(typed ? Uint32Array.from(path) : path);
    model.activate(path);
  }

  burst(pair, { seed, count, shape }) {
    const below = seeded(seed);
    for (let i = 0; i < count; i++) this.activate(pair, { path: SHAPES[shape](below) });
  }

  /** Ascending segments, since a queue may drop the repeats of others at a time of its choosing. */
  batch({ queue, model }, { path, segments, typed }) {
    const prefix = path.slice(0, 255);
    const ascending = [...new Set(segments)].sort((a, b) => a - b);
    queue.activateExtensions(prefix, typed ? Uint32Array.from(ascending) : ascending);
    for (const segment of ascending) model.activate([...prefix, segment]);
  }

  handle({ queue, model, handles }, { path }) {
    if (!handles.has(path.join())) handles.set(path.join(), queue.activator(path));
    handles.get(path.join()).activate();
    model.activateThrough(handles.get(path.join()));
  }

  tick(_, { ms }) {
    this.time += ms;
  }

  advance({ queue, model }) {
    queue.advance();
    model.advance();
    assert.deepEqual(active(queue), model.active);
  }

  refuse({ queue }, { path, bad }) {
    assert.throws(() => queue.activate([...path.slice(0, 255), bad]), /activate: path\[\d+\]/);
  }

  /** Disposes a live queue, and replaces a disposed one. */
  dispose({ queue, model }, { target, options }) {
    if (model.disposed) this.pairs[target] = this.createPair(options);
    queue.dispose();
    model.dispose();
  }

  forExtensions({ queue, model }, operation) {
    const { path, pick, cut } = operation;
    const picked = pick === null ? undefined : model.active[pick % model.active.length];
    const prefix = picked ? picked.slice(0, cut % (picked.length + 1)) : [...path];
    const expected = extensionsIn(model.active, prefix);
    assert.deepEqual(queue.extensions(prefix), Uint32Array.from(expected));
    this.iterate(model, operation, expected, (action) =>
      queue.forExtensions(prefix, (segment) => {
        // The caller may reuse its array at once.
        prefix.fill(9).push(9);
        action(segment);
      }),
    );
  }

  forEachActive({ queue, model }, operation) {
    this.iterate(model, operation, model.active, (action) => queue.forEachActive(action));
  }

  iterate(model, { inner, at, throws }, expected, query) {
    const { advances, disposed } = model;
    const seen = [];
    let error;
    try {
      query((item) => {
        if (seen.push(item) - 1 !== at) return;
        this.run(inner);
        if (throws) throw PLANNED;
      });
    } catch (caught) {
      if (caught instanceof assert.AssertionError) throw caught;
      error = caught;
    }
    const threw = throws && at < expected.length;
    const discarded = !disposed && model.advances !== advances;
    assert.deepEqual(seen, threw || discarded ? expected.slice(0, at + 1) : expected);
    if (threw) assert.equal(error, PLANNED);
    else if (discarded) assert.match(String(error), /discarded the active set/);
    else assert.ifError(error);
  }
}

export function runProgram(Activations, { options, operations }) {
  const machine = new Machine(Activations, options);
  try {
    machine.run(operations);
    for (const pair of machine.pairs) {
      assert.deepEqual(active(pair.queue), pair.model.active);
      machine.advance(pair);
    }
  } finally {
    for (const { queue } of machine.pairs) queue.dispose();
  }
}
