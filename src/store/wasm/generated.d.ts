// The modules that build.mjs generates.

declare module "kernel:text" {
  /** XORed into each byte of the kernel, to make the common ones printable. */
  export const mask: number;
  /** The masked kernel, a character a byte. This gzips a kilobyte smaller than base64. */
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
