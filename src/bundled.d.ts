// What the bundler provides. See build.ts.

declare const PACKAGE_VERSION: string;

declare module "kernel-bytes" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*/kernel.wasm" {
  const module: WebAssembly.Module;
  export default module;
}

/** Bundled like an import, but evaluated only when this is called. */
declare function require(name: "./loader.js"): typeof import("./store/wasm/loader.js");
