import { MAX_SEGMENTS } from "../../assembly/shared.js";
import { checkBoolean, checkFunction, checkOptions, wrongType } from "../common/checks.js";
import { copyPath } from "../common/path.js";
import { describe } from "./errors.js";
import { TreeNode, type Parent } from "./node.js";
import { OperatorNode } from "./operator.js";
import type { OrderItem } from "./order-list.js";
import type { Tree } from "./tree.js";
import type { Operator, OperatorOptions, Scope, ScopeOptions } from "./types.js";

type Child = ScopeNode | OperatorNode;

/** Returns a copy, which has no getters. The operator checks its own rank, so as to be named. */
function readOptions(call: string, options: OperatorOptions): OperatorOptions {
  checkOptions(call, options);
  const { name, onDispose, rank, activate = true } = options;
  if (name !== undefined && typeof name !== "string")
    throw wrongType(call, "name", "a string", name);
  if (onDispose !== undefined) checkFunction(call, "onDispose", onDispose);
  checkBoolean(call, "activate", activate);
  return { name, onDispose, rank, activate };
}

export class ScopeNode extends TreeNode implements Scope, Parent {
  readonly encoded: unknown;
  readonly segments: readonly number[];
  last: OrderItem = this;
  /** By segment. Disposed ones stay until they are the majority, so that removal is O(1), amortized. */
  #children: Child[] = [];
  #disposedChildren = 0;
  #created = 0;

  constructor(tree: Tree, parent?: Parent, segment = 0, options: ScopeOptions = {}) {
    super(tree, parent, segment, options);
    this.segments = this.copyPath();
    this.encoded = tree.link.encode(this.segments);
    if (parent === undefined) this.label = 0;
  }

  get [Symbol.toStringTag](): string {
    return "Scope";
  }

  scope(options: ScopeOptions = {}): Scope {
    const checked = readOptions("scope", options);
    this.#checkRoom("scope");
    return this.#adopt(new ScopeNode(this.tree, this, this.#created, checked));
  }

  operator(run: (operator: Operator) => unknown, options: OperatorOptions = {}): Operator {
    checkFunction("operator", "run", run);
    const checked = readOptions("operator", options);
    this.#checkRoom("operator");
    const operator = new OperatorNode(this, this.#created, run, checked);
    // First, so that a full queue leaves no operator behind that would never run.
    if (checked.activate) operator.activate();
    this.tree.operatorCount++;
    return this.#adopt(operator);
  }

  /** The live node at `path`, which starts with this scope's path. */
  find(path: readonly number[]): Child | undefined {
    const depth = this.segments.length;
    if (depth === path.length) return this.disposed ? undefined : this;
    const child = this.#child(path[depth]);
    if (child instanceof ScopeNode) return child.find(path);
    return depth + 1 === path.length && !child?.disposed ? child : undefined;
  }

  toJSON(): object {
    const { path, name, disposed } = this;
    return { path, name, children: this.#children.length - this.#disposedChildren, disposed };
  }

  noteDisposedChild(): void {
    if (2 * ++this.#disposedChildren <= this.#children.length) return;
    this.#children = this.#children.filter((child) => !child.disposed);
    this.#disposedChildren = 0;
  }

  override retire(withHooks: TreeNode[]): void {
    for (let child; (child = this.#children.pop());) if (!child.disposed) child.retire(withHooks);
    this.#children = [];
    this.#disposedChildren = 0;
    super.retire(withHooks);
  }

  #child(segment: number): Child | undefined {
    const children = this.#children;
    // A child is no further along than its segment, and is just there if none has been removed.
    let high = Math.min(segment, children.length - 1);
    for (let low = 0; low < high && children[high].segment !== segment;) {
      const middle = (low + high) >>> 1;
      if (children[middle].segment < segment) low = middle + 1;
      else high = middle;
    }
    return high >= 0 && children[high].segment === segment ? children[high] : undefined;
  }

  #checkRoom(call: string): void {
    if (this.disposed) {
      throw new Error(
        `${call}: scope ${describe(this)} is disposed; create it in a live scope instead`,
      );
    }
    // Throws the usual error for a path that is too long, or for a segment out of range.
    if (this.segments.length === MAX_SEGMENTS || this.#created > 0xffffffff)
      copyPath(call, [...this.segments, this.#created]);
  }

  #adopt<T extends Child>(child: T): T {
    this.#created++;
    this.#children.push(child);
    this.tree.place(child);
    return child;
  }
}
