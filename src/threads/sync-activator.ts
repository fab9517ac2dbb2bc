import type { Path } from "../common/path.js";
import { dispose, Loggable, SUMMARY } from "../common/protocols.js";
import {
  batchLength,
  checkSegments,
  isSegment,
  readSegment,
  wrongSegment,
  type Segments,
} from "../common/segments.js";
import { byWord } from "./extension-set.js";
import { PortSender } from "./message-port.js";
import { SlotSender } from "./shared-memory.js";
import { wrongHandle, type Sender, type SyncHandle } from "./transport.js";

function openSender(handle: SyncHandle | null | undefined): Sender | undefined {
  if (handle?.transport === "shared-memory") return SlotSender.open(handle);
  return handle?.transport === "message-port" ? PortSender.open(handle) : undefined;
}

function noExtensions(call: string, name: string, segment: unknown): Error {
  const error = wrongSegment(call, name, segment, 0);
  error.message +=
    "; this handle was shared without extensions: write share(path, { extensions: count })";
  return error;
}

/**
 * Activates one path of another thread's queue, or its extensions. Repeats take no memory.
 *
 * On the message-port transport, yield to the event loop or call {@link close} before you block or
 * exit: the latest activation may be waiting for an acknowledgement.
 */
export class SyncActivator extends Loggable {
  readonly #sender: Sender;
  readonly #handle: SyncHandle & { readonly path?: Path };

  /** @throws TypeError if `handle` did not come whole from `SyncActivations.share`. */
  constructor(handle: SyncHandle) {
    super();
    const sender = openSender(handle);
    if (sender === undefined) {
      throw wrongHandle("SyncActivator", "the handle from share(), sent by postMessage", handle);
    }
    this.#sender = sender;
    this.#handle = handle;
  }

  /** Returns true if the path will be delivered, and false once either side has closed. */
  activate(): boolean {
    return this.#sender.activate();
  }

  /**
   * As {@link activate}, for the path with `segment` added.
   *
   * @throws RangeError unless `segment` is below the `extensions` that the handle was shared with.
   */
  activateExtension(segment: number): boolean {
    const sender = this.#sender;
    const { extensions } = sender;
    if (!extensions) throw noExtensions("activateExtension", "segment", segment);
    if (!isSegment(segment) || segment >= extensions.size)
      throw wrongSegment("activateExtension", "segment", segment, extensions.size);
    if (!sender.isOpen) return false;
    extensions.raiseWord(segment >> 5, 1 << segment);
    return sender.announceExtensions();
  }

  /** As {@link activateExtension}, for each of `segments`. It checks them all before it sends any. */
  activateExtensions(segments: Segments): boolean {
    const call = "activateExtensions";
    const sender = this.#sender;
    const { extensions } = sender;
    const length = batchLength(call, segments);
    checkSegments(call, segments, length, extensions?.size);
    if (!extensions && length > 0) throw noExtensions(call, "segments[0]", segments[0]);
    if (!extensions || length === 0 || !sender.isOpen) return sender.isOpen;
    byWord(
      length,
      // Checked again: a getter, or another thread, may have changed it.
      (position) => readSegment(call, segments, position, extensions.size),
      (index, bits) => extensions.raiseWord(index, bits),
    );
    return sender.announceExtensions();
  }

  /** Releases the handle. What was accepted is still delivered. */
  close(): void {
    this.#sender.close();
  }

  [dispose](): void {
    this.close();
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return "SyncActivator";
  }

  /** @internal */
  protected [SUMMARY](): object {
    const { extensions, isOpen } = this.#sender;
    const { path, transport } = this.#handle;
    return { path, transport, extensions: extensions?.size, closed: !isOpen };
  }
}
