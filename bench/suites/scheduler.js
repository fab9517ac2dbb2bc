// A step should cost what is active, not what exists.

import { Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { range } from "../../test/support/paths.ts";
import { seeded } from "../../test/support/random.ts";
import { comparison, race } from "../measure.js";

const MANY = 100_000;
const SCOPE_SIZE = 100;

/** Operators that count their runs. Each kind of runtime returns `{ operators, step }`. */
function scheduled(size) {
  const scheduler = new Scheduler(new Activations());
  const runs = new Uint32Array(size);
  const scopes = range(size / SCOPE_SIZE, () => scheduler.scope());
  const operators = range(size, (id) =>
    scopes[Math.floor(id / SCOPE_SIZE)].operator(() => void runs[id]++),
  );
  scheduler.flush();
  return { operators, step: () => scheduler.step() };
}

class Polled {
  dirty = false;

  constructor(run) {
    this.run = run;
  }

  activate() {
    this.dirty = true;
  }
}

function polled(size) {
  const runs = new Uint32Array(size);
  const operators = range(size, (id) => new Polled(() => void runs[id]++));
  const step = () => {
    for (let id = 0; id < operators.length; id++) {
      const operator = operators[id];
      if (!operator.dirty) continue;
      operator.dirty = false;
      operator.run();
    }
  };
  return { operators, step };
}

/** A task of `steps` steps, each of ten operators drawn from a pool of `poolSize`. */
function sparse({ operators, step }, poolSize, steps) {
  const below = seeded(1);
  const stride = operators.length / poolSize;
  const spread = (first) => range(10, (k) => ((first + (k * poolSize) / 10) % poolSize) * stride);
  const picks = Uint32Array.from(range(steps, () => spread(below(poolSize))).flat());
  return () => {
    for (let i = 0; i < picks.length; i += 10) {
      for (let k = 0; k < 10; k++) operators[picks[i + k]].activate();
      step();
    }
  };
}

function dense({ operators, step }) {
  return () => {
    for (const operator of operators) operator.activate();
    step();
  };
}

export const cases = {
  sparse() {
    const [few, many] = [scheduled(100), scheduled(MANY)];
    const steps = 5000;
    const tasks = {
      few: sparse(few, 100, steps),
      hot: sparse(many, 100, steps),
      roaming: sparse(many, MANY, steps),
      polling: sparse(polled(MANY), 100, steps / 100),
    };
    const { few: base, hot, roaming, polling } = race(tasks, { events: steps, rounds: 9 });
    return [
      comparison(
        "Step of 10 among 100,000 (from a hot 100), against 10 among 100",
        hot.ns,
        base.ns,
      ),
      comparison("The same with any 10, against 10 among 100", roaming.ns, base.ns),
      comparison(
        "Step of 10 (from a hot 100), against polling all 100,000",
        hot.ns,
        polling.ns * 100,
      ),
      comparison("The same with any 10, against polling all 100,000", roaming.ns, polling.ns * 100),
    ];
  },

  dense() {
    const { ours, polling } = race(
      { ours: dense(scheduled(MANY)), polling: dense(polled(MANY)) },
      { events: 1, rounds: 15 },
    );
    return [comparison("Step of all 100,000, against polling them", ours.ns, polling.ns)];
  },
};
