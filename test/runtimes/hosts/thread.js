import { parentPort } from "node:worker_threads";
import { send } from "../scenario/sender.js";

parentPort.once("message", send);
