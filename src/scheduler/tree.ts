// What all the scopes and operators of one scheduler share.

import type { ActivationQueue } from "../queue/types.js";
import { Agenda } from "./agenda.js";
import { Causes } from "./causes.js";
import type { Entry } from "./entry.js";
import type { Described } from "./errors.js";
import { OrderList, UNLISTED, type OrderItem } from "./order-list.js";
import { linkTo, type QueueLink } from "./queue-link.js";
import type { Operator, SchedulerOptions } from "./types.js";

/** An operator, as a step sees it. */
export interface Runnable extends Entry, Operator, Described {
  rank: number;
  readonly callback: (operator: Operator) => unknown;
  /** The queue's step when the operator was created. */
  readonly bornInStep: number;
}

interface Placeable extends OrderItem {
  /** Enters the order list. */
  place(): void;
}

export class Tree {
  readonly agenda = new Agenda<Runnable>();
  declare readonly link: QueueLink;
  declare readonly pendingSet: QueueLink["pendingSet"];
  /** Whether the caller is inside a step: an operator, or a hook. A split step's host is not. */
  insideStep = false;
  current: Runnable | undefined = undefined;
  causes: Causes | undefined;
  onError: SchedulerOptions["onError"];
  onRun: SchedulerOptions["onRun"];
  readonly queue: ActivationQueue;
  readonly orderList = new OrderList();
  operatorCount = 0;
  /** Called after a node has been disposed, or a timer may have been dropped. */
  readonly onDrop: () => void;
  readonly #unplaced = new Set<Placeable>();
  needsTidying = false;

  constructor(queue: ActivationQueue, { onError, onRun }: SchedulerOptions, onDrop: () => void) {
    this.link = linkTo(queue);
    this.pendingSet = this.link.pendingSet;
    this.causes = onRun && new Causes();
    this.onError = onError;
    this.onRun = onRun;
    this.queue = queue;
    this.onDrop = onDrop;
  }

  /**
   * Gives a new node its label. That can change other labels, so during a step it waits for the
   * step's end. Until then the node is ahead of no cursor, and so cannot join that step.
   */
  place(node: Placeable): void {
    if (!this.agenda.inStep) return node.place();
    this.#unplaced.add(node);
    this.needsTidying = true;
  }

  unplace(node: Placeable): void {
    if (node.label === UNLISTED) this.#unplaced.delete(node);
    this.orderList.forget(node);
  }

  /** Gives back the room of disposed operators, and ends a split step that they have left empty. */
  afterDisposal(): void {
    const { agenda } = this;
    agenda.shrinkTo(this.operatorCount);
    if (!agenda.inStep) return;
    // What a step is still reading goes when it ends.
    this.needsTidying = true;
    if (this.insideStep || agenda.hasNext) return;
    // The host has disposed all that was left of a split step, so nobody would come to end it.
    agenda.endStep();
    this.tidy();
  }

  /** Does what was put off until the end of a step. */
  tidy(): void {
    this.needsTidying = false;
    for (const node of this.#unplaced) node.place();
    this.#unplaced.clear();
    this.agenda.shrinkTo(this.operatorCount);
  }
}
