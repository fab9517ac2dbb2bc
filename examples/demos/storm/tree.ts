// The operator tree: a box for each dataflow, a strip for each pipeline, a cell for each operator.

import { byId, element } from "../shared/dom.ts";
import { DATAFLOW_COUNT, STAGES } from "./shape.ts";
import type { OperatorState } from "./report.ts";

let cells: HTMLElement[] = [];

export function buildTree(operatorCount: number): void {
  const pipelinesEach = operatorCount / STAGES.length / DATAFLOW_COUNT;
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

export function lightTree(states: OperatorState[]): void {
  cells.forEach((cell, index) => {
    if (cell.className !== states[index]) cell.className = states[index];
  });
}
