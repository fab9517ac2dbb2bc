// A scheduler's tree. Each *node* is a scope or an operator, and the scheduler is the root scope.

import { MAX_SEGMENTS } from "../../assembly/shared.js";
import { checkFunction, checkOptions, wrongType } from "../common/checks.js";
import { copyPath } from "../common/path.js";
import { StackGuard } from "../common/stack.js";
import type { Door, Encoded } from "../queue/door.js";
import type { Agenda } from "./agenda.js";
import { describe } from "./errors.js";
import type { Hook } from "./hooks.js";
import { LABEL, NEXT, PREVIOUS, REMOVED, type OrderItem, type OrderList } from "./order-list.js";
import type { Stepper } from "./step.js";
import type { Scope, ScopeOptions } from "./types.js";

// These members are under symbols, which leaves every ordinary name to an operator's user.
export const SEGMENT: unique symbol = Symbol("segment");
export const CHECK_STACK_TO_DISPOSE: unique symbol = Symbol("checkStackToDispose");
export const MARK_DISPOSED: unique symbol = Symbol("markDisposed");

export interface TreeNode extends OrderItem {
  /** The last segment of the node's path. */
  readonly [SEGMENT]: number;
  readonly disposed: boolean;
  /** Throws if the stack is too short, since a disposal cannot be left half done. */
  [CHECK_STACK_TO_DISPOSE](): void;
  /** Marks this node and those under it as disposed, and adds their hooks to `hooks`, in order. */
  [MARK_DISPOSED](hooks: Hook[]): void;
}

/** The parts of a scheduler that all its nodes share. */
export interface Context {
  readonly agenda: Agenda;
  readonly stepper: Stepper;
  readonly door: Door;
  readonly order: OrderList;
  readonly maxRank: number;
  /** Called once all the nodes at and under `path` are marked as disposed. */
  finishDisposal(path: readonly number[], hooks: Hook[]): void;
}

/** Checks the options that scopes and operators share. Returns nothing if neither is given. */
export function readNodeOptions(call: string, options?: ScopeOptions): ScopeOptions | undefined {
  if (options === undefined) return undefined;
  checkOptions(call, options);
  const { name, onDispose } = options;
  if (name !== undefined && typeof name !== "string")
    throw wrongType(call, "name", "a string", name);
  if (onDispose !== undefined) checkFunction(call, "onDispose", onDispose);
  return name === undefined && onDispose === undefined ? undefined : { name, onDispose };
}

/** A list of children is rebuilt no more often than once in this many disposals. */
const MIN_DISPOSALS = 16;

const scopeGuard = /* @__PURE__ */ new StackGuard();

/**
 * A scope's children, in path order. This is apart from the object that the user holds, so that it
 * can use ordinary names, and so that the scheduler can have one too.
 */
export class ScopeNode implements TreeNode {
  declare [LABEL]: number;
  declare [PREVIOUS]: OrderItem | undefined;
  declare [NEXT]: OrderItem | undefined;
  declare readonly [SEGMENT]: number;
  readonly context: Context;
  /** What the user holds. */
  readonly scope: Scope;
  readonly parent: ScopeNode | undefined;
  readonly path: readonly number[];
  readonly encoded: Encoded;
  #onDispose: (() => void) | undefined;
  /** The last child is live. Other disposed children stay for a while, so removal is O(1), amortized. */
  #children: TreeNode[] = [];
  #childCount = 0;
  #hasHadScope = false;
  #disposals = 0;
  #nextSegment = 0;

  constructor(
    context: Context,
    scope: Scope,
    firstSegment: number,
    parent?: ScopeNode,
    onDispose?: () => void,
  ) {
    this[LABEL] = 0;
    this[PREVIOUS] = this[NEXT] = undefined;
    this[SEGMENT] = parent?.nextSegment ?? 0;
    this.context = context;
    this.scope = scope;
    this.parent = parent;
    this.path = parent?.pathOf(this) ?? [];
    this.encoded = context.door.encodeScope(this.path);
    this.#onDispose = onDispose;
    this.#nextSegment = firstSegment;
  }

  get disposed(): boolean {
    return this[LABEL] === REMOVED;
  }

  get childCount(): number {
    return this.#childCount;
  }

  get nextSegment(): number {
    return this.#nextSegment;
  }

  pathOf(child: TreeNode): number[] {
    // Quicker than spreading, which copies twice.
    const path: number[] = [];
    for (const segment of this.path) path.push(segment);
    path.push(child[SEGMENT]);
    return path;
  }

  /** The live node, if any, whose path below this scope is `length` of `segments`, from `start`. */
  descendant(segments: ArrayLike<number>, start: number, length: number): TreeNode | undefined {
    if (length === 0) return this.disposed ? undefined : this;
    const child = this.#child(segments[start]);
    if (length === 1) return child;
    return child instanceof ScopeNode
      ? child.descendant(segments, start + 1, length - 1)
      : undefined;
  }

  /** Throws unless this scope can take another child. */
  checkRoom(call: string): void {
    if (this.disposed) {
      throw new Error(
        `${call}: scope ${this.#describe()} is disposed; create it in a live scope instead`,
      );
    }
    if (this.path.length === MAX_SEGMENTS) {
      throw new RangeError(
        `${call}: path.length must be at most ${MAX_SEGMENTS}, got ${MAX_SEGMENTS + 1}: ` +
          `scopes are nested ${MAX_SEGMENTS} deep, so nothing fits in scope ${this.#describe()}; ` +
          "create it in a scope further out",
      );
    }
    // This throws the usual error for a segment that is out of range.
    if (this.#nextSegment > 0xffffffff) copyPath(call, [...this.path, this.#nextSegment]);
  }

  /** Puts a new child in the order list. The caller then either adopts the child, or removes it again. */
  label(child: TreeNode): void {
    this.context.order.insertAfter(this.#lastNode(), child);
  }

  adopt(child: TreeNode): void {
    this.#children.push(child);
    this.#hasHadScope ||= child instanceof ScopeNode;
    this.#childCount++;
    this.#nextSegment++;
  }

  /** Disposes this scope, or one of its children. */
  dispose(node: TreeNode = this): void {
    if (node.disposed) return;
    node[CHECK_STACK_TO_DISPOSE]();
    const hooks: Hook[] = [];
    node[MARK_DISPOSED](hooks);
    if (node !== this) this.#forgetChild();
    else if (this.parent !== undefined) this.parent.#forgetChild();
    this.context.finishDisposal(node === this ? this.path : this.pathOf(node), hooks);
  }

  [CHECK_STACK_TO_DISPOSE](): void {
    // In a step, the caller may be an operator whose overflow is caught. And nested scopes recurse.
    scopeGuard.check(!this.context.stepper.isBetweenSteps || this.#hasHadScope);
  }

  [MARK_DISPOSED](hooks: Hook[]): void {
    const children = this.#children;
    for (let i = children.length - 1; i >= 0; i--) {
      if (!children[i].disposed) children[i][MARK_DISPOSED](hooks);
    }
    this.#children = [];
    this.#childCount = 0;
    this.context.order.remove(this);
    if (this.#onDispose !== undefined) hooks.push({ onDispose: this.#onDispose });
    this.#onDispose = undefined;
  }

  #describe(): string {
    const { name, parent } = this.scope;
    return describe({ name, parent, path: this.path });
  }

  /** Of this scope and the nodes under it, the last in path order. */
  #lastNode(): TreeNode {
    const last = this.#children.at(-1) ?? this;
    return last !== this && last instanceof ScopeNode ? last.#lastNode() : last;
  }

  #child(segment: number): TreeNode | undefined {
    const children = this.#children;
    // A child's index is at most its segment, and usually equals it.
    let high = Math.min(segment, children.length - 1);
    for (let low = 0; low < high && children[high][SEGMENT] !== segment;) {
      const middle = (low + high) >>> 1;
      if (children[middle][SEGMENT] < segment) low = middle + 1;
      else high = middle;
    }
    const child = high < 0 ? undefined : children[high];
    return child?.[SEGMENT] === segment && !child.disposed ? child : undefined;
  }

  #forgetChild(): void {
    const children = this.#children;
    while (children.length > 0 && children[children.length - 1].disposed) children.pop();
    // A new array also gives back the room of those that were popped.
    if (++this.#disposals < --this.#childCount + MIN_DISPOSALS) return;
    this.#children = children.filter((child) => !child.disposed);
    this.#disposals = 0;
  }
}
