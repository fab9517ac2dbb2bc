import { Resource, SUMMARY } from "../../common/protocols.js";
import type { Operator, OperatorOptions, Scope, ScopeOptions } from "../types.js";
import { Branch } from "./branch.js";
import { readDetails } from "./node.js";
import { OperatorNode } from "./operator.js";

/** A scope as its user holds it. */
export class ScopeHandle extends Resource implements Scope {
  readonly #branch: Branch;
  readonly #name: string | undefined;
  #path: readonly number[] | undefined;

  constructor(parent: Branch, options: ScopeOptions | undefined) {
    super();
    // Read before any state, since a getter could create another child.
    const details = readDetails("scope", options);
    parent.checkRoom("scope");
    this.#branch = new Branch(parent.context, this, parent, details?.onDispose);
    this.#name = details?.name;
    parent.label(this.#branch);
    parent.adopt(this.#branch);
  }

  get name(): string | undefined {
    return this.#name;
  }

  get path(): readonly number[] {
    return (this.#path ??= Object.freeze([...this.#branch.path]));
  }

  get parent(): Scope {
    return this.#branch.parent!.scope;
  }

  get disposed(): boolean {
    return this.#branch.disposed;
  }

  scope(options?: ScopeOptions): Scope {
    return new ScopeHandle(this.#branch, options);
  }

  operator(run: (operator: Operator) => unknown, options?: OperatorOptions): Operator {
    return OperatorNode.create(this.#branch, run, options);
  }

  dispose(): void {
    this.#branch.dispose();
  }

  toJSON(): object {
    return this[SUMMARY]();
  }

  get [Symbol.toStringTag](): string {
    return "Scope";
  }

  protected [SUMMARY](): object {
    const { path, name, disposed } = this;
    return { path, name, children: this.#branch.childCount, disposed };
  }
}
