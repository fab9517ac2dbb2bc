export { instantiateSync } from "@assemblyscript/loader";
