// One operator for many keys, each with its own wake-ups and timers. The operator keeps a queue of
// its own, in which key `k` is the path `[k]`. `Keyed` is the part to copy.

import { fileURLToPath } from "node:url";
import { Activations, type ActivationQueue } from "activation-queue";
import { Scheduler, type Operator, type Scope } from "activation-queue/scheduler";
import { SyncActivations, type SyncActivationsOptions } from "activation-queue/threads";

export interface KeyedOptions {
  name?: string;
  rank?: number;
  /** The keys' clock is not the scheduler's. Whoever moves it activates `operator`. */
  ownClock?: boolean;
}

export class Keyed {
  /** Disposing it, or its scope, disposes `keys`. */
  readonly operator: Operator;
  /** Read it and cancel its timers freely. Activate through this class, which wakes `operator`. */
  readonly keys: ActivationQueue;
  readonly #visit: (key: number) => void;
  readonly #ownClock: boolean;
  #hasInbox = false;
  #isParked = false;

  constructor(
    scope: Scope,
    keys: ActivationQueue,
    visit: (key: number) => void,
    { name, rank, ownClock = false }: KeyedOptions = {},
  ) {
    this.keys = keys;
    this.#visit = visit;
    this.#ownClock = ownClock;
    const options = { name, rank, activate: false, onDispose: () => keys.dispose() };
    this.operator = scope.operator(() => this.#takeTurn(), options);
  }

  activate(key: number): void {
    this.keys.activate([key]);
    this.#wakeWithin(0);
  }

  activateEach(keys: readonly number[] | Uint32Array): void {
    // Wake first: a batch that is refused may have got in halfway.
    this.#wakeWithin(0);
    this.keys.activateExtensions([], keys);
  }

  activateWithin(key: number, ms: number): void {
    this.keys.activateWithin([key], ms);
    this.#wakeWithin(ms);
  }

  debounce(key: number, ms: number): void {
    this.keys.debounce([key], ms);
    this.#wakeWithin(ms);
  }

  /** Lets other threads wake keys, through `share([], { extensions })`. */
  openInbox(options?: SyncActivationsOptions): SyncActivations {
    const inbox = new SyncActivations(this.keys, options);
    this.#hasInbox = true;
    this.#park();
    return inbox;
  }

  #takeTurn(): void {
    this.keys.advance();
    const errors: Error[] = [];
    // Unlike `forExtensions`, an array lets a visit dispose the queue.
    for (const key of this.keys.extensions([])) {
      if (this.operator.disposed) break;
      try {
        this.#visit(key);
      } catch (cause) {
        errors.push(new Error(`key ${key} threw`, { cause }));
      }
    }
    if (this.#hasInbox) this.#park();
    this.#wakeWithin(this.keys.pendingIn() ?? Infinity);
    if (errors.length > 1) throw new AggregateError(errors, `${errors.length} keys threw`);
    if (errors.length === 1) throw errors[0];
  }

  #wakeWithin(ms: number): void {
    if (ms <= 0) return this.operator.activate();
    // A delay on another clock says nothing of when to wake.
    if (!this.#ownClock && ms < Infinity) this.operator.activateWithin(ms);
  }

  /** Only the next turn parks again: until then, `park()` would resolve at once, without end. */
  #park(): void {
    if (this.#isParked) return;
    this.#isParked = true;
    void this.keys.park().then(() => {
      this.#isParked = false;
      this.operator.activate();
    });
  }
}

/** A device is silent after this long with no reading, on the scheduler's clock. */
export const SILENCE_MS = 50;
/** A window closes after this long with no reading, by the times that the readings carry. */
export const GAP_MS = 1000;

export interface DeviceWindow {
  readings: number;
  closesAt: number;
}

export interface Reports {
  silent(device: number): void;
  closed(device: number, window: DeviceWindow): void;
}

/** Raises an alarm for each silent device, and closes each device's windows. Feed it at rank 0. */
export class Monitor {
  readonly #open = new Map<number, DeviceWindow>();
  readonly #reports: Reports;
  readonly #alarms: Keyed;
  readonly #windows: Keyed;
  readonly #drain: Operator;
  #watermark = 0;

  /** `scope` is disposed after the end of input. `now` is the scheduler's clock. */
  constructor(scope: Scope, reports: Reports, now?: () => number) {
    this.#reports = reports;
    this.#alarms = new Keyed(scope, new Activations({ now }), (device) => reports.silent(device), {
      name: "alarms",
      rank: 1,
    });
    this.#windows = new Keyed(
      scope,
      new Activations({ now: () => this.#watermark }),
      (device) => this.#closeIfOver(device, this.#watermark),
      { name: "windows", rank: 1, ownClock: true },
    );
    // A clock cannot be moved to `Infinity`, so this moves it to one deadline after another.
    const drain = (self: Operator): void => {
      this.#alarms.operator.dispose();
      const ms = this.#windows.keys.pendingIn();
      if (ms === undefined) return scope.dispose();
      this.setWatermark(this.#watermark + ms);
      self.activate();
    };
    this.#drain = scope.operator(drain, { name: "drain", rank: 2, activate: false });
  }

  /** Takes a reading. Those of one device come in order of time. */
  hear(device: number, time: number): void {
    this.#alarms.debounce(device, SILENCE_MS);
    // The readings may be ahead of the watermark by more than a gap.
    this.#closeIfOver(device, time);
    const window = this.#open.get(device) ?? { readings: 0, closesAt: 0 };
    if (window.readings++ === 0) this.#open.set(device, window);
    window.closesAt = time + GAP_MS;
    this.#windows.debounce(device, window.closesAt - this.#watermark);
  }

  /** Says that the readings before `time` have all come. */
  setWatermark(time: number): void {
    this.#watermark = time;
    this.#windows.operator.activate();
  }

  /** Closes every open window, in order of time. */
  end(): void {
    this.#drain.activate();
  }

  #closeIfOver(device: number, time: number): void {
    const window = this.#open.get(device);
    if (window === undefined || window.closesAt > time) return;
    this.#open.delete(device);
    this.#reports.closed(device, window);
  }
}

async function watchDevices(): Promise<void> {
  const scheduler = new Scheduler(new Activations());
  const monitor = new Monitor(scheduler, {
    silent: (device) => console.log(`device ${device} is silent`),
    closed: (device, { readings, closesAt }) =>
      console.log(`device ${device}: a window of ${readings} closed at ${closesAt}`),
  });
  // The devices in each batch. Batches come 20 ms apart, and their readings are 400 ms apart.
  const batches = [[1, 2, 3], [1, 2, 3], [1, 3], [1, 3], [1, 3], [1, 3], [1, 3], [1]];
  let time = 0;
  scheduler.operator((self) => {
    for (const device of batches.shift() ?? []) monitor.hear(device, time);
    monitor.setWatermark(time);
    time += 400;
    if (batches.length > 0) self.activateWithin(20);
    else monitor.end();
  });
  await scheduler.run();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await watchDevices();
