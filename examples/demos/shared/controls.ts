// Every input and select has autocomplete="off". Without it, going Back restores the old choice
// after the script has read the default one, and fires no event.

import { byId, find, setText } from "./dom.ts";

interface SliderOptions {
  stops: number[];
  initial: number;
  format: (value: number) => string;
}

/** A range input that moves through a list of values, and shows the chosen one in its `<output>`. */
export class Slider {
  readonly input: HTMLInputElement;
  readonly #readout: HTMLElement;
  readonly #format: SliderOptions["format"];
  #stops: number[] = [];

  constructor(id: string, { stops, initial, format }: SliderOptions) {
    this.input = byId(id);
    this.#readout = find(`output[for="${id}"]`);
    this.#format = format;
    this.#place(stops, stops.indexOf(initial));
    this.input.addEventListener("input", () => this.#show());
  }

  get value(): number {
    return this.#stops[this.input.valueAsNumber];
  }

  /** Changes the stops, and keeps the thumb as near as it can to where it is. */
  setStops(stops: number[]): void {
    const share = this.input.valueAsNumber / (this.#stops.length - 1);
    this.#place(stops, Math.round(share * (stops.length - 1)));
  }

  #place(stops: number[], index: number): void {
    this.#stops = stops;
    this.input.max = String(stops.length - 1);
    this.input.valueAsNumber = index;
    this.#show();
  }

  #show(): void {
    const text = this.#format(this.value);
    setText(this.#readout, text);
    this.input.ariaValueText = text;
  }
}

/** Makes a button switch between "Pause" and "Resume", and `paused` with it. */
export function pauseButton(id: string): { button: HTMLElement; paused: boolean } {
  const button = byId(id);
  const control = { button, paused: false };
  button.addEventListener("click", () => {
    control.paused = !control.paused;
    setText(button, control.paused ? "Resume" : "Pause");
  });
  return control;
}
