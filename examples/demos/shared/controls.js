import { byId, setText } from "./dom.js";

/**
 * Makes a range input move through `stops`, and shows the chosen one in its `<output>`.
 * `value` is that stop; `refresh()` formats it again.
 */
export function slider(id, { stops, initial, format }) {
  const input = byId(id);
  const readout = document.querySelector(`output[for="${id}"]`);
  Object.assign(input, { min: 0, max: stops.length - 1, value: stops.indexOf(initial) });
  const control = {
    input,
    get value() {
      return stops[input.valueAsNumber];
    },
    refresh() {
      setText(readout, format(control.value));
      input.setAttribute("aria-valuetext", readout.textContent);
    },
  };
  input.addEventListener("input", control.refresh);
  control.refresh();
  return control;
}

/** Makes a button switch between "Pause" and "Resume", and `paused` with it. */
export function pauseButton(id) {
  const button = byId(id);
  const control = { button, paused: false };
  button.addEventListener("click", () => {
    control.paused = !control.paused;
    setText(button, control.paused ? "Resume" : "Pause");
  });
  return control;
}
