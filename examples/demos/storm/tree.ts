// The operator tree: a box for each dataflow, a strip for each pipeline, a cell for each operator.

import { byId, element } from "../shared/dom.ts";
import { STAGES } from "./dataflow.ts";
import { DATAFLOW_COUNT } from "./lane.ts";
import type { Storm } from "./storm.ts";

/** How long an operator stays lit on the storm's clock, unless another step comes first. */
const GLOW_MS = 700;

let cells: HTMLElement[] = [];

export function buildTree(storm: Storm): void {
  const pipelinesEach = storm.compacting.pipelines.length / DATAFLOW_COUNT;
  const boxes = Array.from({ length: DATAFLOW_COUNT }, (_, dataflow) => {
    const strips = Array.from({ length: pipelinesEach }, (_, pipeline) => {
      const cell = (name: string, stage: number) =>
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

export function lightTree({ sinceStepMs, compacting }: Storm): void {
  cells.forEach((cell, index) => {
    const isSource = index % STAGES.length === 0;
    let state = "";
    if (sinceStepMs < GLOW_MS && compacting.justRan.has(index)) state = "ran";
    else if (isSource && compacting.pipelines[index / STAGES.length].buffered > 0)
      state = "waiting";
    if (cell.className !== state) cell.className = state;
  });
}
