import {
  BOOTSTRAP_DUMP_STATE,
  type Database,
  type Metastore,
  qualifiedName,
  setDatabaseParameters,
} from "../../../../emulator/api/metastore.js";
import type { Dump } from "../../../context/dump.js";
import { removalOf } from "../../../context/repl-state.js";

/** A database parameter that makes renames fail while a dump lists tables by name. */
export class RenameGuard {
  /** A late guard covers one database at a time, and only while a bootstrap dumps that database's tables. */
  readonly isLate: boolean;
  private readonly key: string;
  private guarded: readonly string[] = [];

  constructor(
    private readonly source: Metastore,
    dumpId: string,
  ) {
    this.key = BOOTSTRAP_DUMP_STATE + dumpId;
    this.isLate = source.has("rename-guard-set-late");
  }

  /** Also removes the parameters that dead dumps have left behind, if those block no rename. */
  set(databases: readonly Database[]): void {
    const { source } = this;
    const { renameGuards, sim } = source;
    for (const [key, owner] of renameGuards) if (!owner.alive) renameGuards.delete(key);
    renameGuards.set(this.key, sim.current);
    this.guarded = databases.map(({ name }) => name);
    const isLitter = (key: string): boolean =>
      key.startsWith(BOOTSTRAP_DUMP_STATE) && !renameGuards.has(key) && !source.has("dead-dump-blocks-renames");
    for (const { name, parameters } of databases) {
      const litter = Object.keys(parameters).filter(isLitter);
      setDatabaseParameters(source, name, { ...removalOf(litter), [this.key]: "ACTIVE" });
    }
  }

  /** Does nothing if the guard is not set. */
  lift(): void {
    for (const name of this.guarded) {
      if (this.source.catalog.databases.get(name)) setDatabaseParameters(this.source, name, { [this.key]: undefined });
    }
    this.guarded = [];
    this.source.renameGuards.delete(this.key);
  }

  liftAfterFailure(): void {
    const effect = `left the rename guard of ${this.guarded.join(", ")} behind after a failed dump`;
    if (this.guarded.length > 0 && this.source.departs("failed-dump-leaves-guard", effect)) this.guarded = [];
    this.lift();
  }

  /** Tells the trace of each rename since the dump's start, which a guard that was set in time would have refused. */
  traceRenames({ scope, startId }: Dump): void {
    if (!this.isLate) return;
    const { events } = this.source;
    for (const { message } of events.read(startId, events.currentId, events.currentId - startId)) {
      let renamed: string | undefined;
      if (message.type === "ALTER_TABLE" && scope.hasDatabase(message.tableObjBefore.dbName)) {
        const name = qualifiedName(message.tableObjBefore);
        if (name !== qualifiedName(message.tableObjAfter)) renamed = name;
      } else if (message.type === "ALTER_PARTITION" && scope.hasDatabase(message.tableObj.dbName)) {
        const { tableObj, partitionObjBefore: before, partitionObjAfter: after } = message;
        if (before.values.some((value, index) => value !== after.values[index]))
          renamed = `a partition of ${qualifiedName(tableObj)}`;
      }
      if (renamed) this.source.departs("rename-guard-set-late", `let ${renamed} be renamed while a dump was running`);
    }
  }
}
