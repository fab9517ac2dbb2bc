/** A queue has no room for an activation or a timer. Everything it accepted is still delivered. */
export class CapacityError extends Error {
  override name = "CapacityError";
}
