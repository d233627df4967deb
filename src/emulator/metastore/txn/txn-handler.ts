import type { Runtime } from "../../runtime/runtime.js";
import type { Backend } from "../backend/backend.js";
import type { EventLog } from "../events/event-log.js";
import type { TxnStore } from "../stores/txns.js";
import type { Heartbeats } from "./heartbeats.js";

/** What the functions of this folder work on. Like Hive's TxnHandler, it knows tables by name only, and has no catalog. */
export interface TxnHandler extends Runtime {
  readonly backend: Backend;
  readonly txnStore: TxnStore;
  readonly events: EventLog;
  readonly heartbeats: Heartbeats;
}
