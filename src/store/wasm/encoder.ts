// Turns paths into the codes of assembly/code.ts. Encoding is most of the cost of a small step, so
// there are three routes, and each passes on what it cannot take:
//
//   packWord         a code of up to 4 bytes, in a register
//   encode           a code of up to 8 bytes, which is a key
//   encodeInKernel   everything else: longer codes, typed arrays, and all errors

import { copyPath, readPath, type Path } from "../../common/path.js";
import { addresses, input, kernel, words } from "./kernel.js";
import { KEY_BYTES, RECORD_HEADER_BYTES, UNFIT } from "./layout.js";

export class Encoder {
  /** The first eight bytes of the code that `encode` made last. */
  protected high = 0;
  protected low = 0;

  /** The code of a plain array of a few small segments, aligned right; else `UNFIT`. */
  protected packWord(path: Path): number {
    if (!Array.isArray(path)) return UNFIT;
    const length = path.length;
    if (length >>> 0 !== length || length > 4) return UNFIT;
    let word = 0;
    for (let i = 0; i < length; i++) {
      const segment: unknown = path[i];
      if (typeof segment !== "number") return UNFIT;
      if ((segment & 0x7f) === segment && word >>> 24 === 0) word = (word << 8) | (segment + 1);
      else if ((segment & 0x3fff) === segment && word >>> 16 === 0)
        word = (word << 16) | (segment + 0x9000);
      else return UNFIT;
    }
    return word;
  }

  /**
   * Checks and encodes `path`, and returns the length of its code in bytes. A code of more than
   * eight is left in the kernel's probe.
   */
  protected encode(call: string, path: Path): number {
    if (!Array.isArray(path)) return this.encodeInKernel(call, path);
    const length = path.length;
    if (length >>> 0 !== length || length > KEY_BYTES) return this.encodeInKernel(call, path);
    // Shifting in from the left, last segment first, leaves the code aligned.
    let high = 0;
    let low = 0;
    let bytes = length;
    for (let i = length - 1; i >= 0; i--) {
      const segment: unknown = path[i];
      if (typeof segment !== "number") return this.encodeInKernel(call, path);
      if ((segment & 0x7f) === segment) {
        low = (low >>> 8) | (high << 24);
        high = (high >>> 8) | ((segment + 1) << 24);
      } else if ((segment & 0x3fff) === segment && ++bytes <= KEY_BYTES) {
        low = (low >>> 16) | (high << 16);
        high = (high >>> 16) | ((segment + 0x9000) << 16);
      } else return this.encodeInKernel(call, path);
    }
    this.high = high;
    this.low = low;
    return bytes;
  }

  private encodeInKernel(call: string, path: Path): number {
    const view = input;
    const length = readPath(call, path, view);
    // If a getter has grown the memory, go by a copy, which has no getters.
    if (view !== input) return this.encodeInKernel(call, copyPath(call, path));
    const bytes = kernel.encodePath(length);
    const key = (addresses.probe - RECORD_HEADER_BYTES - KEY_BYTES) >> 2;
    this.low = words[key];
    this.high = words[key + 1];
    return bytes;
  }
}
