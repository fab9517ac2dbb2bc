import { send } from "../scenario/sender.js";

addEventListener("message", ({ data }) => send(data).then(() => postMessage("done"), reportError));
