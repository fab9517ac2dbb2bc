// The well-known members by which other tools deal with this package's objects. Each public class
// also has a `Symbol.toStringTag`, which keeps Vue's `reactive()` from wrapping it in a proxy,
// through which private members would throw.

/// <reference lib="esnext.disposable" preserve="true" />

/** `Symbol.dispose`; or, in an engine without it, what compilers lower `using` to. */
export const dispose: typeof Symbol.dispose = (Symbol.dispose ??
  Symbol.for("Symbol.dispose")) as typeof Symbol.dispose;

/** The method that `console.log` calls in Node, Deno and Bun. */
export const inspect: unique symbol = Symbol.for("nodejs.util.inspect.custom");

export type InspectArguments = [
  depth: number,
  options: object,
  format?: (value: unknown, options: object) => string,
];

/** Formats `summary` under the name of `owner`'s kind, leaving out what is `undefined`. */
export function summarize(
  owner: { readonly [Symbol.toStringTag]: string },
  summary: object,
  [depth, options, format]: InspectArguments,
): string | object {
  const kind = owner[Symbol.toStringTag];
  if (depth < 0) return `[${kind}]`;
  const shown = Object.fromEntries(Object.entries(summary).filter(([, v]) => v !== undefined));
  return format ? `${kind} ${format(shown, { ...options, depth: 2 })}` : shown;
}
