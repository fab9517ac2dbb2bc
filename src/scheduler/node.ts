// What scopes and operators have in common: a place in one scheduler's tree, and an end.

import { Resource } from "../common/protocols.js";
import { throwAll, type Described } from "./errors.js";
import { REMOVED, cutOut, type OrderItem } from "./order-list.js";
import type { Tree } from "./tree.js";

/** A scope, as its children see it. */
export interface Parent extends TreeNode {
  /** The path, as the queue's link encoded it. */
  readonly encoded: unknown;
  /** Its last child that has a label. */
  lastPlaced: TreeNode | undefined;
  noteDisposedChild(): void;
}

/** What few nodes have. Apart from the node, it costs the others one field. */
export interface Details {
  name?: string | undefined;
  onDispose?: (() => void) | undefined;
  path?: readonly number[];
}

/**
 * Subclasses hold the fields, and assign them in their constructors. That lets an operator put
 * first the few that a step reads, and makes creating one nearly twice as fast.
 */
export abstract class TreeNode extends Resource implements OrderItem, Described {
  abstract readonly tree: Tree;
  abstract readonly parent: Parent | undefined;
  /** The last segment of the path. */
  abstract readonly segment: number;
  /** The path, for internal use. Not frozen: engines read frozen arrays more slowly. */
  abstract readonly segments: readonly number[];
  abstract label: number;
  abstract previous: TreeNode | undefined;
  abstract next: TreeNode | undefined;
  abstract details: Details | undefined;

  get name(): string | undefined {
    return this.details?.name;
  }

  get path(): readonly number[] {
    return ((this.details ??= {}).path ??= Object.freeze(this.copyPath()));
  }

  get disposed(): boolean {
    return this.label === REMOVED;
  }

  copyPath(): number[] {
    const path: number[] = [];
    if (this.parent === undefined) return path;
    // Quicker than spreading, which copies twice.
    for (const segment of this.parent.segments) path.push(segment);
    path.push(this.segment);
    return path;
  }

  /** The last node at or under this one that has a label. */
  abstract lastInOrder(): TreeNode;

  place(): void {
    const parent = this.parent!;
    this.tree.orderList.insertAfter(parent.lastInOrder(), this);
    parent.lastPlaced = this;
  }

  dispose(): void {
    if (this.disposed) return;
    const { tree } = this;
    const withHooks: TreeNode[] = [];
    const errors: unknown[] = [];
    // Everything is disposed before any hook runs, so a hook finds the tree in a settled state.
    this.leaveOrder();
    this.retire(withHooks);
    this.parent?.noteDisposedChild();
    tree.afterDisposal();
    tree.queue.cancelTimers(this.segments);
    for (const node of withHooks) TreeNode.runHook(node, errors);
    tree.onDrop();
    throwAll(errors, "dispose", "onDispose callbacks");
  }

  /** What a log should show. The fields themselves lead to the whole tree. */
  abstract toJSON(): object;

  protected summaryForLog(): object {
    return this.toJSON();
  }

  /** Marks this node and all under it as disposed, and lists those with hooks, in the hooks' order. */
  abstract retire(withHooks: TreeNode[]): void;

  /** Deals with what `onDispose` threw, or throws it for `dispose()` to throw in turn. */
  protected reportHookError(error: unknown): void {
    throw error;
  }

  /** Cuts this node, and all under it, out of the order list. */
  private leaveOrder(): void {
    const { parent, previous } = this;
    if (parent === undefined || previous === undefined) return;
    cutOut(this, this.lastInOrder());
    if (parent.lastPlaced !== this) return;
    let sibling: TreeNode | undefined = previous;
    while (sibling !== undefined && sibling.parent !== parent) sibling = sibling.parent;
    parent.lastPlaced = sibling;
  }

  private static runHook(node: TreeNode, errors: unknown[]): void {
    const details = node.details!;
    const { onDispose } = details;
    details.onDispose = undefined;
    try {
      onDispose?.();
    } catch (error) {
      try {
        node.reportHookError(error);
      } catch (unhandled) {
        errors.push(unhandled);
      }
    }
  }
}
