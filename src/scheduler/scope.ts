import { checkFunction, checkOptions, wrongType } from "../common/checks.js";
import { copyPath } from "../common/path.js";
import { describe } from "./errors.js";
import { OperatorNode } from "./operator.js";
import { TreeNode, type Place } from "./tree.js";
import type { NameOptions, Operator, Scope } from "./types.js";

export class ScopeNode extends TreeNode implements Scope {
  readonly #children = new Map<number, TreeNode>();
  #created = 0;

  scope(options: NameOptions = {}): Scope {
    return this.#adopt(new ScopeNode(this.#nextPlace("scope", options)));
  }

  operator(run: (operator: Operator) => unknown, options: NameOptions = {}): Operator {
    checkFunction("operator", "run", run);
    const operator = new OperatorNode(this.#nextPlace("operator", options), run);
    // First, so that a full queue leaves no operator behind that would never run.
    operator.activate();
    this.tree.operatorCount++;
    return this.#adopt(operator);
  }

  override find(path: readonly number[], depth: number): OperatorNode | undefined {
    return depth < path.length ? this.#children.get(path[depth])?.find(path, depth + 1) : undefined;
  }

  override operators(): OperatorNode[] {
    return [...this.#children.values()].flatMap((child) => child.operators());
  }

  override retire(): void {
    this.disposed = true;
    for (const child of this.#children.values()) child.retire();
    this.#children.clear();
  }

  #nextPlace(call: string, options: NameOptions): Place {
    checkOptions(call, options);
    const { name } = options;
    if (name !== undefined && typeof name !== "string")
      throw wrongType(call, "name", "a string", name);
    if (this.disposed) {
      throw new Error(
        `${call}: scope ${describe(this)} is disposed; create it in a live scope instead`,
      );
    }
    const segments = copyPath(call, [...this.segments, this.#created]);
    return { tree: this.tree, segments, name, siblings: this.#children };
  }

  #adopt<T extends TreeNode>(child: T): T {
    this.#children.set(this.#created++, child);
    return child;
  }
}
