// The well-known members by which other tools deal with this package's objects. They are in base
// classes because a bundler keeps every class that has a computed key, used or not.

/// <reference lib="esnext.disposable" preserve="true" />

/** `Symbol.dispose`; or, in an engine without it, what compilers lower `using` to. */
export const dispose: typeof Symbol.dispose = (Symbol.dispose ??
  Symbol.for("Symbol.dispose")) as typeof Symbol.dispose;

/** The method that `console.log` calls in Node, Deno and Bun. */
const inspect: unique symbol = Symbol.for("nodejs.util.inspect.custom");

/** The key of a {@link Loggable}'s summary. A user's own property cannot hide a symbol. */
export const SUMMARY: unique symbol = Symbol("summary");

/**
 * Logs as its kind and a summary. Having a tag also keeps Vue's `reactive()` from wrapping it in a
 * proxy, through which private members would throw.
 */
export abstract class Loggable {
  /** @internal */
  abstract get [Symbol.toStringTag](): string;

  /**
   * What a user would ask. A log leaves out the values that are `undefined`.
   *
   * @internal
   */
  protected abstract [SUMMARY](): object;

  /** @internal */
  [inspect](
    depth: number,
    options: object,
    format?: (value: object, options: object) => string,
  ): unknown {
    const kind = this[Symbol.toStringTag];
    if (depth < 0) return `[${kind}]`;
    const entries = Object.entries(this[SUMMARY]());
    const shown = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    return format ? `${kind} ${format(shown, { ...options, depth: 2 })}` : shown;
  }
}

/** Also works with `using`. */
export abstract class Resource extends Loggable {
  abstract dispose(): void;

  [dispose](): void {
    this.dispose();
  }
}
