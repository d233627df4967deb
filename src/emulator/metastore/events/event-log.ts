import type { Runtime } from "../../runtime/runtime.js";
import type { Backend } from "../backend/backend.js";
import type { EventMessage, EventSubject, NotificationEvent } from "./messages.js";

const INSERT_EVENT = `INSERT INTO NOTIFICATION_LOG (NL_ID, EVENT_ID, EVENT_TIME, EVENT_TYPE, CAT_NAME, DB_NAME, TBL_NAME, MESSAGE)
  VALUES (?1, ?1, ?2, ?3, iif(?4 IS NULL, NULL, 'hive'), ?4, ?5, ?6)`;

function txnIdOf(message: EventMessage): number | undefined {
  if (message.type === "OPEN_TXN") return message.fromTxnId;
  if (message.type === "ALLOC_WRITE_ID_EVENT") return message.txnIdList[0];
  return "txnid" in message ? message.txnid : undefined;
}

/**
 * NOTIFICATION_LOG, as Hive's DbNotificationListener keeps it. Messages share their tables and partitions,
 * and as JSON would take most of a long run's memory. So the backend gets them only when a user queries it.
 */
export class EventLog {
  /** Hear of each event once the change that it tells of is whole. They must change nothing. */
  readonly observers: ((event: NotificationEvent) => void)[] = [];
  /** Those that have not expired. Their ids have no gaps. */
  private readonly events: NotificationEvent[] = [];
  private lastId = 0;
  private lastStoredId = 0;

  constructor(
    private readonly runtime: Runtime,
    private readonly backend: Backend,
  ) {
    backend.beforeInspect.push((sql) => {
      if (/NOTIFICATION_/i.test(sql)) this.store();
    });
  }

  /** The latest id given out, even if its event has expired. */
  get currentId(): number {
    return this.lastId;
  }

  /** The lowest id that has not expired, or the next. */
  get oldestId(): number {
    return this.lastId - this.events.length + 1;
  }

  get enabled(): boolean {
    return this.runtime.conf.text("hive.metastore.transactional.event.listeners").includes("DbNotificationListener");
  }

  /** The last thing that a metastore call does. Nothing in the message may change afterwards. */
  log(message: EventMessage, { dbName, tableName }: EventSubject = {}): void {
    if (!this.enabled) return;
    const { sim, name, nowSeconds } = this.runtime;
    const id = ++this.lastId;
    const event = { id, timeSeconds: nowSeconds, dbName, tableName, message };
    this.events.push(event);
    const txnId = txnIdOf(message);
    sim.emit(
      { type: "event-logged", eventId: id, eventType: message.type, database: dbName, table: tableName, txnId },
      name,
    );
    for (const observer of this.observers) observer(event);
  }

  /** At most `limit` of the events with `afterId < id <= toId` that have not expired. */
  read(afterId: number, toId: number, limit: number): NotificationEvent[] {
    const start = Math.max(0, afterId + 1 - this.oldestId);
    return this.events.slice(start, Math.max(0, Math.min(start + limit, toId + 1 - this.oldestId)));
  }

  oldestTimeSeconds(): number | undefined {
    return this.events[0]?.timeSeconds;
  }

  /** Removes at most `limit` events logged before a time, oldest first, and tells how many. */
  expire(beforeSeconds: number, limit: number): number {
    const kept = this.events.findIndex(({ timeSeconds }, index) => index >= limit || timeSeconds >= beforeSeconds);
    return this.events.splice(0, kept < 0 ? this.events.length : kept).length;
  }

  private store(): void {
    const { backend } = this;
    backend.run("DELETE FROM NOTIFICATION_LOG WHERE EVENT_ID < ?", this.oldestId);
    for (const { id, timeSeconds, dbName, tableName, message } of this.read(this.lastStoredId, this.lastId, Infinity)) {
      backend.run(INSERT_EVENT, id, timeSeconds, message.type, dbName, tableName, JSON.stringify(message));
    }
    backend.run("UPDATE NOTIFICATION_SEQUENCE SET NEXT_EVENT_ID = ?", this.lastId + 1);
    this.lastStoredId = this.lastId;
  }
}
