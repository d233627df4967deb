import type { Runtime } from "../../runtime/runtime.js";
import type { SettingKey } from "../../versions/settings.js";
import type { Backend } from "../backend/backend.js";
import type { BackendTable } from "../backend/backend-table.js";
import { sqlCount } from "../backend/columns.js";
import { Sequence } from "../backend/sequence.js";
import type { RowOf } from "../backend/table-definition.js";
import { NOTIFICATION_LOG, NOTIFICATION_SEQUENCE } from "../schema/event-tables.js";
import type { EventMessage, EventSubject, NotificationEvent } from "./messages.js";

const IN_RANGE = "WHERE EVENT_ID > ? AND EVENT_ID <= ? ORDER BY EVENT_ID LIMIT ?";
const COMMITS_ONE_OF = `WHERE EVENT_TYPE = 'COMMIT_TXN'
  AND json_extract(MESSAGE, '$.txnid') IN (SELECT value FROM json_each(?)) LIMIT 1`;
const IS_EXPIRED = `EVENT_ID IN
  (SELECT EVENT_ID FROM NOTIFICATION_LOG WHERE EVENT_TIME < ? ORDER BY EVENT_TIME, EVENT_ID LIMIT ?)`;

function txnIdOf(message: EventMessage): number | undefined {
  if (message.type === "OPEN_TXN") return message.fromTxnId;
  if (message.type === "ALLOC_WRITE_ID_EVENT") return message.txnIdList[0];
  return "txnid" in message ? message.txnid : undefined;
}

/** The setting that says how long an event stays in the log. */
export function eventRetentionSetting({ conf, capabilities }: Pick<Runtime, "conf" | "capabilities">): SettingKey {
  return capabilities.replEventRetention && conf.flag("hive.repl.cm.enabled")
    ? "metastore.repl.event.db.listener.timetolive"
    : "hive.metastore.event.db.listener.timetolive";
}

export function eventRetentionMs(runtime: Pick<Runtime, "conf" | "capabilities">): number {
  return runtime.conf.durationMs(eventRetentionSetting(runtime));
}

/** NOTIFICATION_LOG, as Hive's DbNotificationListener keeps it. */
export class EventLog {
  /** Hear of each event once the change that it tells of is whole. They must change nothing. */
  readonly observers: ((event: NotificationEvent) => void)[] = [];
  /** Undefined if the log is empty. */
  readonly oldestTimeSeconds: () => number | undefined;
  private readonly rows: BackendTable<RowOf<typeof NOTIFICATION_LOG>>;
  private readonly ids: Sequence;
  private readonly lowestId: () => number | undefined;

  constructor(
    private readonly runtime: Runtime,
    backend: Backend,
  ) {
    this.rows = backend.table(NOTIFICATION_LOG);
    this.ids = new Sequence(backend, NOTIFICATION_SEQUENCE, {}, [[NOTIFICATION_LOG, "id"]]);
    this.oldestTimeSeconds = this.rows.cached(() => this.rows.extreme("min", "timeSeconds"));
    this.lowestId = this.rows.cached(() => this.rows.extreme("min", "id"));
  }

  /** The latest id given out, even if its event has expired. */
  get currentId(): number {
    return this.ids.next - 1;
  }

  /** The lowest id that has not expired, or the next. */
  get oldestId(): number {
    return this.lowestId() ?? this.ids.next;
  }

  get enabled(): boolean {
    return this.runtime.conf.text("hive.metastore.transactional.event.listeners").includes("DbNotificationListener");
  }

  /** The last thing that a metastore call does. */
  log(message: EventMessage, { dbName, tableName }: EventSubject = {}): void {
    if (!this.enabled) return;
    const { sim, name, nowSeconds } = this.runtime;
    const id = this.ids.take();
    const event = { id, timeSeconds: nowSeconds, dbName, tableName, message };
    const { type } = message;
    this.rows.insert({ rowId: id, type, catalog: dbName && "hive", ...event });
    const txnId = txnIdOf(message);
    sim.emit({ type: "event-logged", eventId: id, eventType: type, database: dbName, table: tableName, txnId }, name);
    for (const observer of this.observers) observer(event);
  }

  /** At most `limit` of the events with `afterId < id <= toId` that the log still has. */
  read(afterId: number, toId: number, limit: number): NotificationEvent[] {
    return this.rows
      .select(IN_RANGE, afterId, toId, sqlCount(limit))
      .map(({ id, timeSeconds, dbName, tableName, message }) => ({
        id,
        timeSeconds,
        dbName,
        tableName,
        message: message as EventMessage,
      }));
  }

  /** One of these transactions whose COMMIT_TXN the log still has. */
  findCommitted(txnIds: readonly number[]): number | undefined {
    const [row] = this.rows.select(COMMITS_ONE_OF, JSON.stringify(txnIds));
    return row && txnIdOf(row.message as EventMessage);
  }

  /** Removes at most `limit` events logged before a time, oldest first, and tells how many. */
  expire(beforeSeconds: number, limit: number): number {
    return this.rows.deleteIf(IS_EXPIRED, beforeSeconds, sqlCount(limit));
  }
}
