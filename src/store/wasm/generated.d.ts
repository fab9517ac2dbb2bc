// The modules that build.mjs generates.

declare module "kernel:text" {
  /**
   * The kernel, a character a byte. Each is XORed with 0x60, which makes the common ones printable.
   * This gzips a kilobyte smaller than base64.
   */
  const text: string;
  export default text;
}

declare module "kernel:module" {
  const module: WebAssembly.Module;
  export default module;
}

declare module "kernel:loader" {
  /** Evaluates @assemblyscript/loader. */
  export default function load(): typeof import("@assemblyscript/loader").instantiateSync;
}
