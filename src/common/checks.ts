// Argument checks. A value of the wrong type gets a TypeError, one out of range a RangeError.

/** Shows a value in an error message without running any of its code. */
function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "an array" : "an object";
}

/** The error for an argument of `call` that is not of the kind required. */
export function wrongType(call: string, name: string, rule: string, value: unknown): TypeError {
  return new TypeError(`${call}: ${name} must be ${rule}, got ${show(value)}`);
}

/** The error for an argument of `call` that is not a number, or not one of those required. */
export function wrongNumber(call: string, name: string, rule: string, value: unknown): Error {
  const error = wrongType(call, name, rule, value);
  return typeof value === "number" ? new RangeError(error.message) : error;
}

export function checkFunction(call: string, name: string, value: unknown): void {
  if (typeof value !== "function") throw wrongType(call, name, "a function", value);
}

export function checkBoolean(call: string, name: string, value: unknown): void {
  if (typeof value !== "boolean") throw wrongType(call, name, "a boolean", value);
}

/** Any number but `NaN`. */
export function checkNumber(call: string, name: string, value: number): void {
  if (typeof value !== "number" || Number.isNaN(value))
    throw wrongNumber(call, name, "a number", value);
}

export function checkCount(call: string, name: string, value: number): void {
  if (!Number.isInteger(value) || value < 1)
    throw wrongNumber(call, name, "a positive integer", value);
}

/** Like a count, but `Infinity` lifts the limit. */
export function checkLimit(call: string, name: string, value: number): void {
  if (value !== Infinity) checkCount(call, name, value);
}

export function checkOptions(call: string, options: unknown): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw wrongType(call, "options", "an object", options);
  }
}

/** Whether `value` has a method `name`. Unlike `instanceof`, this holds across realms. */
export function hasMethod(value: unknown, name: string): boolean {
  return typeof (value as Record<string, unknown> | null | undefined)?.[name] === "function";
}
