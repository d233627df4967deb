// What the guards of one run know together, as a dump carries it from one server to another.
import { type Directories, withoutFileSystem } from "./directories.js";
import type { LiveLoad } from "./effects.js";
import { Refusal } from "./errors.js";

export class Dumps {
  private readonly databases = new Set<string>();
  /** Without their file system, like the next two. */
  private readonly directories = new Set<string>();
  /** Wherever an external table may be. */
  private readonly locations = new Set<string>();
  /** The LOCATION of each database that has one. Hive 4 keeps it on the target. */
  private readonly homes = new Set<string>();
  private holdExternalTables = false;
  /** Hive 4 chooses where external data goes when it dumps. */
  private readonly baseDirs = new Set<string>();

  add(database: string, directory: string): void {
    this.databases.add(database);
    this.directories.add(withoutFileSystem(directory));
  }

  addLocation(path: string): void {
    this.locations.add(withoutFileSystem(path));
  }

  addHome(path: string): void {
    this.homes.add(withoutFileSystem(path));
  }

  addExternalTables(baseDir: string | undefined): void {
    this.holdExternalTables = true;
    if (baseDir) this.baseDirs.add(baseDir);
  }

  /** A load writes into its dump, and makes each external table's directory on the target equal to the source's. */
  async checkLoad({ origin, path }: LiveLoad, baseDir: string | undefined, target: Directories): Promise<void> {
    const isOurs = origin
      ? this.databases.has(origin.database.toLowerCase())
      : this.directories.has(withoutFileSystem(path)) || (await target.claim(path));
    if (!isOurs) throw new Refusal("loads a dump that this run did not make");
    const copies = origin ? [...this.homes] : [];
    const bases = origin && this.baseDirs.size > 0 ? [...this.baseDirs] : [baseDir ?? ""];
    for (const base of this.holdExternalTables ? bases : []) {
      copies.push(...[...this.locations].map((location) => base.replace(/\/$/, "") + location));
    }
    for (const copy of copies) {
      if (await target.claim(copy)) continue;
      // An earlier run leaves the copy of a database's directory behind, empty.
      if (copy.endsWith(".db") && (await target.claimIfEmpty(copy))) continue;
      throw new Refusal(`may copy over ${copy}, which was there before this run`);
    }
  }
}
