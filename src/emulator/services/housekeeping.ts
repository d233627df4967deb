// The metastore's sweeps: old events, old CM files and old dumps. None looks at any replica's progress.

import { eventRetentionMs } from "../metastore/events/event-log.js";
import type { Metastore } from "../metastore/operations/metastore.js";
import { expireWrites } from "../metastore/txn/write-log.js";
import { type Daemon, earliestMs } from "../runtime/daemon.js";
import type { SettingKey } from "../versions/settings.js";

const NEVER = Number.POSITIVE_INFINITY;

function eventCleaner(metastore: Metastore): Daemon {
  const { conf, events, sim, txnStore } = metastore;
  const lifeSeconds = (): number => Math.floor(eventRetentionMs(metastore) / 1000);
  return {
    recurring: true,
    periodMs: () => conf.durationMs("hive.metastore.event.db.listener.clean.interval"),
    workFromMs: () => {
      // Only with this quirk can a row of the write log expire at a time when no event does.
      const writeSeconds = metastore.has("commit-arrives-empty") ? txnStore.oldestWriteLogSeconds() : undefined;
      const oldestSeconds = Math.min(events.oldestTimeSeconds() ?? NEVER, writeSeconds ?? NEVER);
      const firstPassMs =
        metastore.startedAtMs + conf.durationMs("metastore.event.db.listener.clean.startup.wait.interval");
      return oldestSeconds === NEVER ? undefined : Math.max(firstPassMs, (oldestSeconds + lifeSeconds() + 1) * 1000);
    },
    run: () => {
      const beforeSeconds = metastore.nowSeconds - lifeSeconds();
      const limit = conf.number("hive.metastore.event.db.clean.maxevents");
      const count = events.expire(beforeSeconds, limit > 0 ? limit : Number.MAX_SAFE_INTEGER);
      expireWrites(metastore, beforeSeconds);
      if (count > 0) sim.emit({ type: "expired", what: "events", count }, metastore.name);
    },
  };
}

function directoryCleaner(
  metastore: Metastore,
  what: "cm-files" | "dumps",
  keys: { readonly directory: SettingKey; readonly period: SettingKey; readonly retention: SettingKey },
): Daemon {
  const { conf, sim, inspector } = metastore;
  let oldest: { version: number | undefined; modifiedMs: number | undefined } | undefined;
  return {
    recurring: true,
    periodMs: () => conf.durationMs(keys.period),
    workFromMs: () => {
      const directory = conf.text(keys.directory);
      const version = inspector.stat(directory)?.version;
      if (!oldest || oldest.version !== version) {
        const times = inspector.listIfExists(directory).map((entry) => entry.modifiedMs);
        oldest = { version, modifiedMs: earliestMs(times) };
      }
      return oldest.modifiedMs === undefined ? undefined : oldest.modifiedMs + conf.durationMs(keys.retention) + 1;
    },
    run: () => {
      const directory = conf.text(keys.directory);
      const beforeMs = sim.nowMs - conf.durationMs(keys.retention);
      const expired = inspector.listIfExists(directory).filter((entry) => entry.modifiedMs < beforeMs);
      for (const entry of expired) inspector.delete(`${directory}/${entry.name}`);
      oldest = undefined;
      if (expired.length > 0) sim.emit({ type: "expired", what, count: expired.length }, metastore.name);
    },
  };
}

export function metastoreDaemons(metastore: Metastore): Daemon[] {
  return [
    eventCleaner(metastore),
    directoryCleaner(metastore, "cm-files", {
      directory: "hive.repl.cmrootdir",
      period: "hive.repl.cm.interval",
      retention: "hive.repl.cm.retain",
    }),
    directoryCleaner(metastore, "dumps", {
      directory: "hive.repl.rootdir",
      period: "hive.repl.dumpdir.clean.freq",
      retention: "hive.repl.dumpdir.ttl",
    }),
  ];
}
