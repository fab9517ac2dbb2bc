import uPlot from "uplot";

const FONT = "12px system-ui, sans-serif";

/** Read at each draw, so that charts follow a change of colour scheme. */
function themed(name, alpha = "") {
  return () => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`) + alpha;
}

/** A chart of the last `windowSeconds`, which fills `container` and follows its size. */
export class LiveChart {
  #plot;
  #columns;
  #windowSeconds;

  /**
   * Each of `lines` is `{ color, dash, filled }`, where `color` names a CSS variable. `format`
   * labels the vertical axis, and `axis` adds to uPlot's options for it.
   */
  constructor(container, { lines, format, windowSeconds, logarithmic = false, axis = {} }) {
    this.#windowSeconds = windowSeconds;
    this.#columns = [[], ...lines.map(() => [])];
    const size = () => ({ width: container.clientWidth, height: container.clientHeight });
    const styled = (label) => ({
      font: FONT,
      stroke: themed("muted"),
      grid: { stroke: themed("line"), width: 1 },
      ticks: { show: false },
      values: (_, ticks) => ticks.map((tick) => (tick === null ? "" : label(tick))),
    });
    const options = {
      ...size(),
      padding: [10, 14, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: () => this.#timeRange() },
        y: logarithmic ? { distr: 3 } : { range: (_, min, max) => [0, Math.max(10, max * 1.1)] },
      },
      axes: [
        { ...styled((seconds) => `${seconds} s`), size: 26, space: 70 },
        { ...styled(format), size: 62, ...axis },
      ],
      series: [
        {},
        ...lines.map(({ color, dash, filled }) => ({
          stroke: themed(color),
          fill: filled ? themed(color, "22") : undefined,
          width: 1.5,
          dash,
          points: { show: false },
        })),
      ],
    };
    this.#plot = new uPlot(options, this.#columns, container);
    new ResizeObserver(() => this.#plot.setSize(size())).observe(container);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
  }

  /** Adds one value for each line. It shows at the next {@link draw}. */
  push(seconds, values) {
    [seconds, ...values].forEach((value, index) => this.#columns[index].push(value));
    const expired = this.#columns[0].findIndex((time) => time >= seconds - this.#windowSeconds);
    for (const column of this.#columns) column.splice(0, expired);
  }

  clear() {
    for (const column of this.#columns) column.length = 0;
  }

  draw() {
    this.#plot.setData(this.#columns);
  }

  #timeRange() {
    const end = Math.max(this.#windowSeconds, this.#columns[0].at(-1) ?? 0);
    return [end - this.#windowSeconds, end];
  }
}
