// The loader writes to `Object` and builds a `TextDecoder` as it is evaluated. kernel.ts therefore
// `require`s this file, which makes the bundler put both off until the first queue is created.
export { instantiateSync } from "@assemblyscript/loader";
