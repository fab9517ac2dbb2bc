import uPlot from "uplot";

const FONT = "12px system-ui, sans-serif";

export interface Line {
  /** The name of a CSS variable. */
  color: string;
  dash?: number[];
  filled?: boolean;
  /** In pixels. Lines are drawn in order, so a wide one still shows under an equal, later one. */
  width?: number;
  /** Whether the latest value gets a dot, without which a line of one value is invisible. */
  marked?: boolean;
}

interface ChartOptions {
  lines: Line[];
  /** Labels the vertical axis. */
  format: (value: number) => string;
  windowSeconds: number;
  logarithmic?: boolean;
  /** Adds to uPlot's options for the vertical axis. */
  axis?: uPlot.Axis;
}

/** Read at each draw, so that charts follow a change of colour scheme. */
function themed(name: string, alpha = ""): () => string {
  return () => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`) + alpha;
}

/** Starts and ends on different powers of ten, so that the axis has at least two labels. */
function wholeDecades(min: number | null, max: number | null): [number, number] {
  const lowest = Math.floor(Math.log10(min ?? 1));
  const highest = Math.floor(Math.log10(max ?? 1)) + 1;
  return [10 ** lowest, 10 ** highest];
}

const DECADE_TICKS: uPlot.Axis = {
  splits(_plot, _axis, min, max) {
    const length = Math.round(Math.log10(max / min)) + 1;
    return Array.from({ length }, (_, power) => min * 10 ** power);
  },
  filter: (_, ticks) => ticks,
};

function onlyLatest({ data: [times] }: uPlot): number[] {
  return times.length > 0 ? [times.length - 1] : [];
}

/** A chart of the last `windowSeconds`, which fills `container` and follows its size. */
export class LiveChart {
  readonly #plot: uPlot;
  readonly #columns: [seconds: number[], ...lines: (number | null)[][]];
  readonly #windowSeconds: number;

  constructor(
    container: HTMLElement,
    { lines, format, windowSeconds, logarithmic = false, axis = {} }: ChartOptions,
  ) {
    this.#windowSeconds = windowSeconds;
    this.#columns = [[], ...lines.map(() => [])];
    const size = () => ({ width: container.clientWidth, height: container.clientHeight });
    const styled = (label: (tick: number) => string): uPlot.Axis => ({
      font: FONT,
      stroke: themed("muted"),
      grid: { stroke: themed("line"), width: 1 },
      ticks: { show: false },
      values: (_, ticks) => ticks.map((tick) => (tick === null ? "" : label(tick))),
    });
    const options: uPlot.Options = {
      ...size(),
      padding: [10, 14, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: () => this.#timeRange() },
        y: logarithmic
          ? { distr: 3, range: (_, min, max) => wholeDecades(min, max) }
          : { range: (_, _min, max) => [0, Math.max(10, max * 1.1)] },
      },
      axes: [
        { ...styled((seconds) => `${seconds} s`), size: 22, gap: 3, space: 60 },
        { ...styled(format), size: 62, space: 22, ...(logarithmic && DECADE_TICKS), ...axis },
      ],
      series: [
        {},
        ...lines.map(({ color, dash = [], filled, width = 1.5, marked = false }) => ({
          stroke: themed(color),
          ...(filled && { fill: themed(color, "22") }),
          width,
          dash,
          points: marked
            ? { size: 3 + 2 * width, fill: themed(color), filter: onlyLatest }
            : { show: false },
        })),
      ],
    };
    this.#plot = new uPlot(options, this.#columns, container);
    new ResizeObserver(() => this.#plot.setSize(size())).observe(container);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
  }

  /** Adds one value for each line. It shows at the next {@link draw}. */
  push(seconds: number, values: (number | null)[]): void {
    const [times, ...lines] = this.#columns;
    times.push(seconds);
    lines.forEach((line, index) => line.push(values[index]));
    const expired = times.findIndex((time) => time >= seconds - this.#windowSeconds);
    for (const column of this.#columns) column.splice(0, expired);
  }

  clear(): void {
    for (const column of this.#columns) column.length = 0;
  }

  draw(): void {
    this.#plot.setData(this.#columns);
  }

  #timeRange(): [number, number] {
    const end = Math.max(this.#windowSeconds, this.#columns[0].at(-1) ?? 0);
    return [end - this.#windowSeconds, end];
  }
}
