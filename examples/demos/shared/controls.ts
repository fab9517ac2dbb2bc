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
  readonly #stops: number[];
  /** The stop that the user chose last, which a {@link limit} may have put out of reach. */
  #chosenIndex: number;
  /** Chromium moves the thumb as a finger lands, before it knows if the finger means to scroll. */
  #isFingerLanding = false;

  constructor(id: string, { stops, initial, format }: SliderOptions) {
    this.input = byId(id);
    this.#readout = find(`output[for="${id}"]`);
    this.#format = format;
    this.#stops = stops;
    this.#chosenIndex = stops.indexOf(initial);
    this.limit(Infinity);
    const { input } = this;
    input.addEventListener("input", (event) => {
      if (this.#isFingerLanding) return event.stopImmediatePropagation();
      this.#chosenIndex = input.valueAsNumber;
      this.label();
    });
    input.addEventListener("pointerdown", ({ pointerType }) => {
      this.#isFingerLanding = pointerType !== "mouse";
    });
    for (const type of ["pointermove", "pointerup", "pointercancel"]) {
      input.addEventListener(type, () => (this.#isFingerLanding = false));
    }
    // A scroll cancels the pointer, and puts the thumb back. A tap takes effect as it ends.
    input.addEventListener("pointercancel", () => (input.valueAsNumber = this.#index));
    input.addEventListener("pointerup", () => {
      if (input.valueAsNumber !== this.#index) input.dispatchEvent(new Event("input"));
    });
  }

  get #index(): number {
    return Math.min(this.#chosenIndex, Number(this.input.max));
  }

  get value(): number {
    return this.#stops[this.#index];
  }

  /** Offers only the stops up to `highest`. The user's choice comes back once it is among them. */
  limit(highest: number): void {
    this.input.max = String(this.#stops.findLastIndex((stop) => stop <= highest));
    this.input.valueAsNumber = this.#index;
    this.label();
  }

  /** Shows the value, after `prefix`. */
  label(prefix = ""): void {
    const text = this.#format(this.value);
    setText(this.#readout, prefix + text);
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
