// The trace in words, for the terminal, the reports and the browser alike.
import { abridge } from "../../collections/abridge.js";
import type { AbortCause } from "../../emulator/runtime/trace.js";
import "../../replicator/policy/trace.js";
import "../../replicator/context/trace.js";
import { plural } from "../../collections/plural.js";
import { formatDuration } from "../../sim/duration.js";
import type { TraceEvent } from "../../sim/trace.js";
import { describe } from "../expect/breaks.js";
import { isDataMap } from "../format/data.js";
import "../run/trace.js";

const ABORT_CAUSES: Record<AbortCause, string> = {
  rollback: "it was rolled back",
  operator: "an operator aborted it",
  timeout: "its heartbeats stopped",
  "write-conflict": "another transaction committed a conflicting write first",
  bootstrap: "a bootstrap dump would wait for it no longer",
  failover: "its database is failing over",
  failback: "it was open when its database failed over",
  replay: "it was aborted on the source",
  unlinked: "its database is no longer a replica",
};

/**
 * Shortens a staged file's path to the part below its table or partition, which tells more than its name in the CM
 * root.
 */
const STAGING = /^.*\/\.hive-staging[^/]*\/-ext-\d+\//s;

const EXPIRED = { events: "event", "cm-files": "change management file", dumps: "dump" };

/** These actions need no line of their own, because their statements or their notes are narrated. */
const SELF_TELLING = ["sql", "note", "ask"];

/** Whether a reader who follows the story can do without this event. */
export function isNoise(event: TraceEvent): boolean {
  if (event.type === "step") return SELF_TELLING.includes(event.action) && event.as === undefined;
  if (event.type === "quirk") return !event.acted;
  return event.type === "point" || event.type === "write-id" || event.type === "setting-ignored";
}

/**
 * Tells an event in one sentence, without the time or the cluster. Users' text in it is raw, so the caller must
 * escape it.
 */
export function narrate(event: TraceEvent): string {
  return abridge(sentenceOf(event));
}

function sentenceOf(event: TraceEvent): string {
  switch (event.type) {
    case "step": {
      const action = SELF_TELLING.includes(event.action) ? event.action : `${event.action} ${show(event.argument)}`;
      return event.as === undefined ? action : `${action}, in the background as ${event.as}`;
    }
    case "result":
      return plural(event.result.rows.length, "row");
    case "difference":
      return `${event.database}.${event.table} ${event.predicate}`;
    case "violation":
      return describe(event.violation);
    case "point":
      return `reaches ${event.point}${event.table ? ` of ${event.table}` : ""}${event.detail ? `: ${event.detail}` : ""}`;
    case "held":
      return `is held at ${event.point}`;
    case "fault":
      return `${event.kind === "crash" ? "a crash" : "an error"} is injected at ${event.point}`;
    case "killed":
      return `a process dies: ${event.reason}`;
    case "waiting":
      return `waits for ${event.waitsFor}`;
    case "statement":
      return event.sql;
    case "statement-failed":
      return event.message;
    case "event-logged":
      return `logs event ${event.eventId}, ${event.eventType}${of(event)}`;
    case "txn": {
      const replayed = event.sourceTxnId === undefined ? "" : ` (the source's ${event.sourceTxnId})`;
      const verb = { open: "opens", committed: "commits", aborted: "is aborted" }[event.state];
      return `transaction ${event.txnId}${replayed} ${verb}${event.cause ? `: ${ABORT_CAUSES[event.cause]}` : ""}`;
    }
    case "write-id":
      return `transaction ${event.txnId} gets write id ${event.writeId}${of(event)}`;
    case "written":
      return `writes ${event.path}`;
    case "truncated":
      return `empties ${event.path}`;
    case "compaction": {
      const subject = `${of(event)}${event.partition ? `/${event.partition}` : ""}`;
      return `${event.kind} compaction ${event.id}${subject}: ${event.state}${event.reason ? ` (${event.reason})` : ""}`;
    }
    case "compacted":
      return `compacts into ${event.path}`;
    case "cleaned":
      return `cleans ${event.names.join(", ")} out of ${event.path}`;
    case "purged":
      return `forgets ${plural(event.txnIds.length, "aborted transaction")} with no components: ${event.txnIds.join(", ")}`;
    case "recycled":
      return `keeps ${event.path} for replicas, as ${event.to}`;
    case "metastore-changed":
      return event.how === "edit"
        ? "the metastore's rows were changed by hand"
        : `the metastore was restored from a backup that ends at event ${event.lastEventId}`;
    case "scheduled-execution":
      return `execution ${event.id} of the scheduled query ${event.schedule}: ${event.state}`;
    case "upgraded":
      return `is upgraded from ${event.from} to ${event.to}`;
    case "converted":
      return `converts ${event.database}.${event.table} to ${event.kind}`;
    case "moved":
      return `moves ${event.database}.${event.table} to ${event.to}`;
    case "migration-failed":
      return `cannot migrate ${event.database}.${event.table}: ${event.reason}`;
    case "expired":
      return `sweeps away ${plural(event.count, `expired ${EXPIRED[event.what]}`)}`;
    case "quirk":
      return event.acted
        ? `${event.quirk} ${event.effect}`
        : `${event.quirk} is off. Where it is on, it ${event.effect}`;
    case "setting-ignored":
      return `ignores the setting ${event.key}`;
    case "dump-started":
      return `starts the ${event.kind} dump of ${event.database} in ${event.dumpDir}`;
    case "dump-finished":
      return `finishes the ${event.kind} dump of ${event.database}, up to event ${event.lastReplId}`;
    case "dump-skipped":
      return `makes no dump of ${event.database}, as ${event.dumpDir} is still the one to load`;
    case "load-skipped":
      return `finds no dump to load into ${event.database} under ${event.rootDir}`;
    case "failed-over":
      return `ends the planned failover of ${event.database}, which may now take writes`;
    case "load-started":
      return `starts the ${event.kind} load${of(event)} from ${event.dumpDir}`;
    case "load-finished":
      return `finishes the ${event.kind} load${of(event)}`;
    case "event-replayed":
      return `${event.skipped ? "already has" : "replays"} event ${event.eventId}, ${event.dumpType}${of(event)}`;
    case "file-copied":
      return event.fromCm
        ? `copies ${event.to.replace(STAGING, "")} from the source's change management root`
        : `copies ${event.from}`;
    case "promoted":
      return `promotes ${event.database}, which is a replica no longer`;
    case "run-started":
      return `policy ${event.policy} starts run ${event.run}`;
    case "attempt-failed": {
      const retry = event.retryInMs === undefined ? "" : `, and is retried in ${formatDuration(event.retryInMs)}`;
      return `attempt ${event.attempt} of run ${event.run} of policy ${event.policy} fails${retry}`;
    }
    case "run-ended": {
      const end = { succeeded: "succeeds", failed: "fails", skipped: "is skipped: another is active" }[event.state];
      return `run ${event.run} of policy ${event.policy} ${end}${event.needsAdmin ? ", and it needs an admin" : ""}`;
    }
    case "stamped":
      return `stamps ${event.database} with repl.last.id ${event.eventId}`;
  }
}

function of({ database, table }: { database?: string; table?: string }): string {
  const name = [database, table].filter(Boolean).join(".");
  return name && ` of ${name}`;
}

function show(value: unknown): string {
  if (Array.isArray(value)) return value.map(show).join(" and ");
  if (!isDataMap(value)) return String(value).trim();
  return Object.entries(value)
    .map(([key, inner]) => `${key}=${show(inner)}`)
    .join(", ");
}
