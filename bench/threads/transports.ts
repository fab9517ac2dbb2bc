import type { TransportName } from "activation-queue/threads";

export const TRANSPORTS: TransportName[] = ["shared-memory", "message-port"];
