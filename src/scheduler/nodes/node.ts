// What scopes and operators have in common: a place in one scheduler's tree, and an end.

import { checkFunction, checkOptions, wrongType } from "../../common/checks.js";
import type { OrderItem } from "../agenda/order-list.js";
import type { Operator, ScopeOptions } from "../types.js";

// What a node offers to the tree. Symbols leave every ordinary name to an operator's user.
export const SEGMENT: unique symbol = Symbol("segment");
export const LAST: unique symbol = Symbol("last");
export const RETIRE: unique symbol = Symbol("retire");

export interface TreeNode extends OrderItem {
  /** The last segment of the path. */
  readonly [SEGMENT]: number;
  readonly disposed: boolean;
  /** The last in path order of this node and those under it. */
  [LAST](): TreeNode;
  /** Marks this node and all under it as disposed, and lists their hooks in order. */
  [RETIRE](hooks: Hook[]): void;
}

/** An `onDispose` whose time has come. */
export interface Hook {
  readonly onDispose: () => unknown;
  /** Not set for a scope's. */
  readonly operator?: Operator;
}

/** What few nodes have. Apart from the node, it costs the others one field. */
export interface Details {
  name?: string | undefined;
  onDispose?: (() => void) | undefined;
  path?: readonly number[];
}

export function readDetails(call: string, options: ScopeOptions | undefined): Details | undefined {
  if (options === undefined) return undefined;
  checkOptions(call, options);
  const { name, onDispose } = options;
  if (name !== undefined && typeof name !== "string")
    throw wrongType(call, "name", "a string", name);
  if (onDispose !== undefined) checkFunction(call, "onDispose", onDispose);
  return name === undefined && onDispose === undefined ? undefined : { name, onDispose };
}
