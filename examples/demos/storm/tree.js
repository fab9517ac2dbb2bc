// The operator tree: a box for each dataflow, a strip for each pipeline, a cell for each operator.

import { byId, element } from "../shared/dom.js";
import { STAGES } from "./dataflow.js";
import { DATAFLOW_COUNT } from "./lane.js";

/** How long an operator stays lit after it runs, on the storm's clock. */
const GLOW_MS = 700;

let cells = [];

export function buildTree(storm) {
  const pipelinesEach = storm.compacting.pipelines.length / DATAFLOW_COUNT;
  const boxes = Array.from({ length: DATAFLOW_COUNT }, (_, dataflow) => {
    const strips = Array.from({ length: pipelinesEach }, (_, pipeline) => {
      const cell = (name, stage) =>
        element("i", { title: `${name} [${dataflow}, ${pipeline}, ${stage}]` });
      return element("span", { className: "pipeline" }, STAGES.map(cell));
    });
    return element("div", { className: "dataflow" }, [
      element("h3", { textContent: `Dataflow [${dataflow}]` }),
      element("div", { className: "pipelines" }, strips),
    ]);
  });
  byId("tree").replaceChildren(...boxes);
  cells = [...byId("tree").querySelectorAll("i")];
}

export function lightTree({ nowMs, ranAtMs, compacting }) {
  cells.forEach((cell, index) => {
    const isSource = index % STAGES.length === 0;
    let state = "";
    if (nowMs - ranAtMs[index] < GLOW_MS) state = "ran";
    else if (isSource && compacting.pipelines[index / STAGES.length].buffered > 0)
      state = "waiting";
    if (cell.className !== state) cell.className = state;
  });
}
