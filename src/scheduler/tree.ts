// What scopes and operators have in common: a place in one scheduler's tree.

import type { ActivationQueue } from "../queue/types.js";
import type { Agenda } from "./agenda.js";
import type { OperatorNode } from "./operator.js";

/** What every node of a tree shares. */
export interface Tree {
  readonly queue: ActivationQueue;
  readonly agenda: Agenda<OperatorNode>;
  operatorCount: number;
  onDispose(): void;
}

export interface Place {
  readonly tree: Tree;
  readonly segments: readonly number[];
  readonly name: string | undefined;
  /** The parent's children, by last segment. */
  readonly siblings?: Map<number, TreeNode>;
}

export abstract class TreeNode {
  readonly name: string | undefined;
  /** The path, for internal use. Not frozen: engines read frozen arrays more slowly. */
  readonly segments: readonly number[];
  disposed = false;
  readonly #tree: Tree;
  readonly #siblings: Map<number, TreeNode> | undefined;
  #path: readonly number[] | undefined;

  constructor(place: Place) {
    this.name = place.name;
    this.segments = place.segments;
    this.#tree = place.tree;
    this.#siblings = place.siblings;
  }

  /** A getter, so that logging an operator does not print its whole scheduler. */
  protected get tree(): Tree {
    return this.#tree;
  }

  get path(): readonly number[] {
    return (this.#path ??= Object.freeze([...this.segments]));
  }

  dispose(): void {
    if (this.disposed) return;
    this.retire();
    this.#siblings?.delete(this.segments[this.segments.length - 1]);
    this.tree.queue.cancelTimers(this.segments);
    this.tree.onDispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** The live operator at `path`, whose first `depth` segments lead to this node. */
  abstract find(path: readonly number[], depth: number): OperatorNode | undefined;

  /** Every live operator at or under this node, in order. */
  abstract operators(): OperatorNode[];

  /** Marks this node and everything under it as disposed. */
  abstract retire(): void;
}
