// The one part of the loader that is used. Requiring the package itself would bundle all of it.

export { instantiateSync } from "@assemblyscript/loader";
