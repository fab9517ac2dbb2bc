import { MAX_SEGMENTS } from "../../../assembly/shared.js";
import { copyPath } from "../../common/path.js";
import type { Token } from "../../queue/door.js";
import { LABEL, NEXT, OrderList, PREVIOUS, REMOVED, type OrderItem } from "../agenda/order-list.js";
import { describe } from "../errors.js";
import type { Scope } from "../types.js";
import { LAST, RETIRE, SEGMENT, type Hook, type TreeNode } from "./node.js";
import type { Context } from "./roster.js";

/** A list of children is rebuilt no more often than once in this many disposals. */
const MIN_DISPOSALS = 16;

/** The inside of a scope, or of a scheduler as the root scope: its children, in path order. */
export class Branch implements TreeNode {
  declare [LABEL]: number;
  declare [PREVIOUS]: OrderItem | undefined;
  declare [NEXT]: OrderItem | undefined;
  declare readonly [SEGMENT]: number;
  readonly context: Context;
  /** What the user holds. */
  readonly scope: Scope;
  readonly parent: Branch | undefined;
  /** Not frozen: engines read frozen arrays more slowly. */
  readonly path: readonly number[];
  readonly token: Token;
  readonly order: OrderList;
  #onDispose: (() => void) | undefined;
  /** By segment. The last is live. Other disposed ones stay a while, so removal is O(1), amortized. */
  #children: TreeNode[] = [];
  #childCount = 0;
  #disposals = 0;
  #nextSegment = 0;

  constructor(context: Context, scope: Scope, parent?: Branch, onDispose?: () => void) {
    this[LABEL] = 0;
    this[PREVIOUS] = this[NEXT] = undefined;
    this[SEGMENT] = parent?.nextSegment ?? 0;
    this.context = context;
    this.scope = scope;
    this.parent = parent;
    this.path = parent?.pathOf(this) ?? [];
    this.token = context.claim.encodeScope(this.path);
    this.order = parent?.order ?? new OrderList();
    this.#onDispose = onDispose;
    if (parent === undefined) this.#nextSegment = context.claim.firstSegment;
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

  /** The live node that `length` of `segments`, from `start`, lead to. */
  descendant(segments: ArrayLike<number>, start: number, length: number): TreeNode | undefined {
    if (length === 0) return this.disposed ? undefined : this;
    const child = this.#child(segments[start]);
    if (length === 1) return child;
    return child instanceof Branch ? child.descendant(segments, start + 1, length - 1) : undefined;
  }

  checkRoom(call: string): void {
    if (this.disposed || this.path.length === MAX_SEGMENTS || this.#nextSegment > 0xffffffff)
      this.#refuse(call);
  }

  /** Gives a new child its label. Unless the caller then adopts it, it must take it off the list. */
  label(child: TreeNode): void {
    this.order.insertAfter(this[LAST](), child);
  }

  adopt(child: TreeNode): void {
    this.#children.push(child);
    this.#childCount++;
    this.#nextSegment++;
  }

  /** Disposes this branch, or one of its children. */
  dispose(node: TreeNode = this): void {
    if (node.disposed) return;
    const hooks: Hook[] = [];
    node[RETIRE](hooks);
    if (node !== this) this.#forgetChild();
    else if (this.parent !== undefined) this.parent.#forgetChild();
    this.context.roster.finishDisposal(node === this ? this.path : this.pathOf(node), hooks);
  }

  [LAST](): TreeNode {
    const children = this.#children;
    return children.length === 0 ? this : children[children.length - 1][LAST]();
  }

  [RETIRE](hooks: Hook[]): void {
    const children = this.#children;
    for (let i = children.length - 1; i >= 0; i--) {
      if (!children[i].disposed) children[i][RETIRE](hooks);
    }
    this.#children = [];
    this.#childCount = 0;
    this.order.remove(this);
    if (this.#onDispose !== undefined) hooks.push({ onDispose: this.#onDispose });
    this.#onDispose = undefined;
  }

  #child(segment: number): TreeNode | undefined {
    const children = this.#children;
    // A child is no further along than its segment, and is just there if none has been removed.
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

  #refuse(call: string): void {
    if (this.disposed) {
      throw new Error(
        `${call}: scope ${describe(this.scope)} is disposed; create it in a live scope instead`,
      );
    }
    if (this.path.length === MAX_SEGMENTS) {
      throw new RangeError(
        `${call}: path.length must be at most ${MAX_SEGMENTS}, got ${MAX_SEGMENTS + 1}: ` +
          `scopes are nested ${MAX_SEGMENTS} deep, so nothing fits in scope ${describe(this.scope)}; ` +
          "create it in a scope further out",
      );
    }
    // Throws the usual error for a segment out of range.
    copyPath(call, [...this.path, this.#nextSegment]);
  }
}
