// The queues' thread. One step can sort millions of entries, and here that never holds up the page.

import { takeReport } from "./report.ts";
import { Storm, type Setup, type Weather } from "./storm.ts";
import { WorkerSource } from "./worker-source.ts";

/** What the page sends, beginning with one "start". Each is answered by one report. */
export type Order =
  | { type: "start"; setup: Setup; weather: Weather; paused: boolean }
  | { type: "weather"; weather: Weather }
  | { type: "pause"; paused: boolean }
  | { type: "blow"; ms: number }
  | { type: "step" }
  | { type: "drop"; readerName: string };

let storm: Storm;
let source: WorkerSource;

function obey(order: Order): void {
  switch (order.type) {
    case "start":
      storm = new Storm(order.setup, order.weather);
      source = new WorkerSource(
        storm.lanes.map((lane) => lane.workerShare),
        order.paused,
      );
      return;
    case "weather":
      return storm.setWeather(order.weather);
    case "pause":
      return source.setPaused(order.paused);
    case "blow":
      return storm.blow(order.ms);
    case "step":
      return storm.step();
    case "drop":
      return storm.drop(order.readerName);
  }
}

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  obey(data);
  postMessage(takeReport(storm, source));
});
