// How build.mjs presents the compiled kernel to the entries.

declare module "kernel:base64" {
  const base64: string;
  export default base64;
}

declare module "kernel:module" {
  const module: WebAssembly.Module;
  export default module;
}
