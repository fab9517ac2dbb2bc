import { Resource, SUMMARY } from "../common/protocols.js";
import { OperatorNode } from "./operator.js";
import { ScopeNode, readNodeOptions } from "./tree.js";
import type { Operator, OperatorOptions, Scope, ScopeOptions } from "./types.js";

/** A scope as its user holds it. */
export class ScopeHandle extends Resource implements Scope {
  readonly #node: ScopeNode;
  readonly #name: string | undefined;
  #path: readonly number[] | undefined;

  constructor(parent: ScopeNode, options: ScopeOptions | undefined) {
    super();
    // The options are read first, since a getter among them could create another child.
    const details = readNodeOptions("scope", options);
    parent.checkRoom("scope");
    this.#node = new ScopeNode(parent.context, this, 0, parent, details?.onDispose);
    this.#name = details?.name;
    parent.label(this.#node);
    parent.adopt(this.#node);
  }

  get name(): string | undefined {
    return this.#name;
  }

  get path(): readonly number[] {
    return (this.#path ??= [...this.#node.path]);
  }

  get parent(): Scope {
    return this.#node.parent!.scope;
  }

  get disposed(): boolean {
    return this.#node.disposed;
  }

  scope(options?: ScopeOptions): Scope {
    return new ScopeHandle(this.#node, options);
  }

  operator(run: (operator: Operator) => unknown, options?: OperatorOptions): Operator {
    return OperatorNode.create(this.#node, run, options);
  }

  dispose(): void {
    this.#node.dispose();
  }

  toJSON(): object {
    return this[SUMMARY]();
  }

  get [Symbol.toStringTag](): string {
    return "Scope";
  }

  protected [SUMMARY](): object {
    const { name, disposed } = this;
    return { path: [...this.#node.path], name, children: this.#node.childCount, disposed };
  }
}
