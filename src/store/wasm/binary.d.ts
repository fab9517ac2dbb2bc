// How build.mjs presents the compiled kernel to the entries.

declare module "kernel:hex" {
  const hex: string;
  export default hex;
}

declare module "kernel:module" {
  const module: WebAssembly.Module;
  export default module;
}
