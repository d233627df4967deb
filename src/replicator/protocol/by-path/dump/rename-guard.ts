import {
  BOOTSTRAP_DUMP_STATE,
  type Database,
  type Metastore,
  setDatabaseParameters,
} from "../../../../emulator/api/metastore.js";
import { removalOf } from "../../../context/repl-state.js";

/** A database parameter that makes renames fail while a dump lists tables by name. */
export class RenameGuard {
  private readonly key: string;
  private guarded: readonly string[] = [];

  constructor(
    private readonly source: Metastore,
    dumpId: string,
  ) {
    this.key = BOOTSTRAP_DUMP_STATE + dumpId;
  }

  /** Also removes the parameters that dead dumps have left behind, which block no rename. */
  set(databases: readonly Database[]): void {
    const { renameGuards, sim } = this.source;
    for (const [key, owner] of renameGuards) if (!owner.alive) renameGuards.delete(key);
    renameGuards.set(this.key, sim.current);
    this.guarded = databases.map(({ name }) => name);
    for (const { name, parameters } of databases) {
      const dead = Object.keys(parameters).filter(
        (key) => key.startsWith(BOOTSTRAP_DUMP_STATE) && !renameGuards.has(key),
      );
      setDatabaseParameters(this.source, name, {
        ...removalOf(dead),
        [this.key]: "ACTIVE",
      });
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
}
