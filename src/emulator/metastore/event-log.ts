import type { Cluster } from "../cluster.js";
import type { EventMessage, EventSubject, NotificationEvent } from "./events.js";

type EventRow = [id: number, time: number, dbName: string | null, tableName: string | null, message: string];

const INSERT_EVENT = `INSERT INTO NOTIFICATION_LOG (NL_ID, EVENT_ID, EVENT_TIME, EVENT_TYPE, CAT_NAME, DB_NAME, TBL_NAME, MESSAGE)
  VALUES (?1, ?1, ?2, ?3, iif(?4 IS NULL, NULL, 'hive'), ?4, ?5, ?6)`;

function txnIdOf(message: EventMessage): number | undefined {
  if (message.type === "OPEN_TXN") return message.fromTxnId;
  if (message.type === "ALLOC_WRITE_ID_EVENT") return message.txnIdList[0];
  return "txnid" in message ? message.txnid : undefined;
}

/** NOTIFICATION_LOG, as Hive's DbNotificationListener keeps it. */
export class EventLog {
  /** Hear of each event once the change that it tells of is whole. They must change nothing. */
  readonly observers: ((event: NotificationEvent) => void)[] = [];
  private lastId: number;
  private oldestSeconds: number | undefined;

  constructor(private readonly cluster: Cluster) {
    this.lastId = (cluster.backend.value<number>("SELECT NEXT_EVENT_ID FROM NOTIFICATION_SEQUENCE") as number) - 1;
  }

  /** The latest id given out, even if its event has expired. */
  get currentId(): number {
    return this.lastId;
  }

  get enabled(): boolean {
    return this.cluster.conf.text("hive.metastore.transactional.event.listeners").includes("DbNotificationListener");
  }

  /** The last thing that a metastore call does. */
  log(message: EventMessage, { dbName, tableName }: EventSubject = {}): void {
    if (!this.enabled) return;
    const { backend, sim, name, nowSeconds } = this.cluster;
    const id = ++this.lastId;
    backend.defer("UPDATE NOTIFICATION_SEQUENCE SET NEXT_EVENT_ID = ?", 0, () => [id + 1]);
    backend.defer(INSERT_EVENT, id, () => [id, nowSeconds, message.type, dbName, tableName, JSON.stringify(message)]);
    this.oldestSeconds ??= nowSeconds;
    const txnId = txnIdOf(message);
    sim.emit(
      { type: "event-logged", eventId: id, eventType: message.type, database: dbName, table: tableName, txnId },
      name,
    );
    for (const observer of this.observers) observer({ id, timeSeconds: nowSeconds, dbName, tableName, message });
  }

  /** At most `limit` of the events with `afterId < id <= toId` that have not expired. */
  read(afterId: number, toId: number, limit: number): NotificationEvent[] {
    const sql = `SELECT EVENT_ID, EVENT_TIME, DB_NAME, TBL_NAME, MESSAGE FROM NOTIFICATION_LOG
      WHERE EVENT_ID > ? AND EVENT_ID <= ? ORDER BY EVENT_ID LIMIT ?`;
    return this.cluster.backend
      .all<EventRow>(sql, afterId, toId, limit)
      .map(([id, timeSeconds, dbName, tableName, message]) => ({
        id,
        timeSeconds,
        dbName: dbName ?? undefined,
        tableName: tableName ?? undefined,
        message: JSON.parse(message) as EventMessage,
      }));
  }

  oldestTimeSeconds(): number | undefined {
    return this.oldestSeconds;
  }

  /** Removes at most `limit` events logged before a time, oldest first, and tells how many. */
  expire(beforeSeconds: number, limit: number): number {
    const { backend } = this.cluster;
    const count = backend.change(
      `DELETE FROM NOTIFICATION_LOG WHERE EVENT_TIME < ?
       AND EVENT_ID < (SELECT min(EVENT_ID) FROM NOTIFICATION_LOG) + ?`,
      beforeSeconds,
      limit,
    );
    this.oldestSeconds = backend.value("SELECT EVENT_TIME FROM NOTIFICATION_LOG ORDER BY EVENT_ID LIMIT 1");
    return count;
  }
}
