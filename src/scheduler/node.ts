// What scopes and operators have in common: a place in one scheduler's tree, and an end.

import { Resource } from "../common/protocols.js";
import { throwAll, type Described } from "./errors.js";
import { UNLISTED, type OrderItem } from "./order-list.js";
import type { Tree } from "./tree.js";
import type { ScopeOptions } from "./types.js";

/** A scope, as its children see it. */
export interface Parent extends TreeNode {
  /** The path, for internal use. Not frozen: engines read frozen arrays more slowly. */
  readonly segments: readonly number[];
  /** The path, as the queue's link encoded it. */
  readonly encoded: unknown;
  /** The last listed node at or under this scope. A new child goes after it. */
  last: OrderItem;
  /** One child has been disposed. */
  noteDisposedChild(): void;
}

export abstract class TreeNode extends Resource implements OrderItem, Described {
  readonly tree: Tree;
  readonly parent: Parent | undefined;
  /** The last segment of the path. */
  readonly segment: number;
  label = UNLISTED;
  disposed = false;
  previous: OrderItem | undefined = undefined;
  next: OrderItem | undefined = undefined;
  readonly name: string | undefined;
  #onDispose: (() => void) | undefined;
  #path: readonly number[] | undefined;

  constructor(tree: Tree, parent: Parent | undefined, segment: number, options: ScopeOptions) {
    super();
    this.tree = tree;
    this.parent = parent;
    this.segment = segment;
    this.name = options.name;
    this.#onDispose = options.onDispose;
  }

  get path(): readonly number[] {
    return (this.#path ??= Object.freeze(this.copyPath()));
  }

  copyPath(): number[] {
    return this.parent ? [...this.parent.segments, this.segment] : [];
  }

  place(): void {
    const previous = this.parent?.last;
    if (previous === undefined) return;
    this.tree.orderList.insertAfter(previous, this);
    for (let scope = this.parent; scope?.last === previous; scope = scope.parent) scope.last = this;
  }

  dispose(): void {
    if (this.disposed) return;
    const { tree } = this;
    const withHooks: TreeNode[] = [];
    const errors: unknown[] = [];
    // Everything is disposed before any hook runs, so a hook finds the tree in a settled state.
    this.retire(withHooks);
    this.parent?.noteDisposedChild();
    tree.shrink();
    tree.queue.cancelTimers(this.copyPath());
    for (const node of withHooks) node.#runHook(errors);
    tree.onDispose();
    throwAll(errors, "dispose", "onDispose callbacks");
  }

  /** What a log should show. The fields themselves lead to the whole tree. */
  abstract toJSON(): object;

  protected summaryForLog(): object {
    return this.toJSON();
  }

  /** Marks this node and all under it as disposed, and lists those with hooks, in the hooks' order. */
  retire(withHooks: TreeNode[]): void {
    this.disposed = true;
    for (let scope = this.parent; scope?.last === this; scope = scope.parent) {
      scope.last = this.previous!;
    }
    this.tree.unplace(this);
    if (this.#onDispose !== undefined) withHooks.push(this);
  }

  /** Deals with what `onDispose` threw, or throws it for `dispose()` to throw in turn. */
  protected reportHookError(error: unknown): void {
    throw error;
  }

  #runHook(errors: unknown[]): void {
    const onDispose = this.#onDispose;
    this.#onDispose = undefined;
    try {
      onDispose?.();
    } catch (error) {
      try {
        this.reportHookError(error);
      } catch (unhandled) {
        errors.push(unhandled);
      }
    }
  }
}
