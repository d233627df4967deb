// The directories of one server that are the run's own. A path becomes the run's own when the run first names it, if
// nothing is there and it is no part of anyone's database, table or partition.

import { ROOT_DIR } from "../../replicator/context/setting-keys.js";
import { Refusal } from "../errors.js";
import { orUndefined } from "../hive-connection.js";
import type { LiveServer } from "../live-server.js";
import { databaseDirectories, defaultFileSystem, type OccupiedDirectory, occupiedDirectories } from "./locations.js";
import { assertPlain, below, contains, hasGlob, overlaps, type QualifiedPath, resolve, uriOf } from "./paths.js";

const CM_ROOT = "hive.repl.cmrootdir";

/** A URI with one of these schemes may be another name for any HDFS. */
const HDFS_ALIAS = /^(hdfs|s?webhdfs|viewfs):/;

export class Directories {
  private readonly own: QualifiedPath[] = [];
  private defaultUri: string | undefined;
  private databaseHomes: Promise<OccupiedDirectory[]> | undefined;
  private occupied: Promise<{ by: string; place: QualifiedPath }[]> | undefined;

  constructor(
    private readonly server: LiveServer,
    private readonly ownDatabases: ReadonlySet<string>,
    /** The directories of all the run's servers, since two metastores can share a file system. */
    private readonly all: () => readonly Directories[],
  ) {}

  /** Resolves a path that the server has reported. */
  async resolve(path: string): Promise<QualifiedPath> {
    this.defaultUri ??= await defaultFileSystem(this.server);
    return resolve(path, this.defaultUri);
  }

  /** Resolves a path that a scenario gives, and refuses an ambiguous spelling. */
  async resolveGiven(path: string): Promise<QualifiedPath> {
    assertPlain(path);
    return this.resolve(path);
  }

  /** Where Hive puts a database of this name, unless it is told otherwise. */
  async homesOf(database: string): Promise<QualifiedPath[]> {
    const warehouses = await this.warehouses();
    if (warehouses.length > 0) return warehouses.map((warehouse) => below(warehouse, `${database}.db`));
    throw new Refusal(`needs a warehouse directory, which ${this.server.name} does not tell`);
  }

  /** Makes the place the run's own, or throws a Refusal. `verb` says what the statement does there. */
  async claim(place: QualifiedPath, verb = "may change"): Promise<void> {
    const unit = await this.unitOf(place);
    if (this.owns(place)) return;
    const wanted = unit ?? place;
    if (hasGlob(wanted)) throw new Refusal(`${verb} ${uriOf(place)}, which may match what was there before this run`);
    await this.assertServed(wanted);
    if (!(await this.isVacant(wanted))) {
      throw new Refusal(`${verb} ${uriOf(wanted)}, which was there before this run`);
    }
    await (unit ? this.assertNoDatabaseIn(unit) : this.assertUnoccupied(place));
    this.own.push(wanted);
  }

  /** Throws a Refusal unless Hive may add new files at the place, which need not be new itself. */
  async assertFree(place: QualifiedPath): Promise<void> {
    if (await this.unitOf(place)) return this.claim(place);
    if (this.owns(place)) return;
    await this.assertServed(place);
    await this.assertUnoccupied(place);
  }

  /** Whether a location that the server has reported is the run's own. */
  async isOwn(location: string): Promise<boolean> {
    return this.owns(await this.resolve(location));
  }

  /** A client learns only that `dfs` failed, not why. So a path is missing only if a listing above it says so. */
  async exists(place: QualifiedPath): Promise<boolean> {
    if (await this.list(place)) return true;
    const { fileSystem, names } = place;
    for (let depth = names.length - 1; depth >= 0; depth--) {
      const children = await this.list({ fileSystem, names: names.slice(0, depth) });
      if (children?.includes(names[depth] as string)) break;
      if (children) return false;
    }
    throw new Refusal(`needs ${uriOf(place)}, and dfs cannot tell what is there`);
  }

  private owns(place: QualifiedPath): boolean {
    return this.own.some((own) => contains(own, place));
  }

  /**
   * Hive hands out each child of a warehouse to one database, and each child of the replication root to one dump.
   * Gives the child that holds the place, which can be claimed without asking where every table is.
   */
  private async unitOf(place: QualifiedPath): Promise<QualifiedPath | undefined> {
    for (const warehouse of await this.warehouses()) {
      if (!overlaps(warehouse, place)) continue;
      const name = place.names[warehouse.names.length];
      if (name === undefined) throw new Refusal(`may change ${uriOf(warehouse)}, which was there before this run`);
      const database = /^(.+)\.db$/.exec(name)?.[1]?.toLowerCase() ?? "default";
      if (this.ownDatabases.has(database) || !(await this.server.databases()).has(database))
        return below(warehouse, name);
      throw new Refusal(`adds to ${uriOf(below(warehouse, name))}, which belongs to the database ${database}`);
    }
    const root = await this.configured(ROOT_DIR);
    const name = root && contains(root, place) ? place.names[root.names.length] : undefined;
    return root && name !== undefined ? below(root, name) : undefined;
  }

  /** An earlier run leaves a database's external directory behind, and the copy of that, both empty. */
  private async isVacant(place: QualifiedPath): Promise<boolean> {
    if (!(await this.exists(place))) return true;
    return place.names.at(-1)?.endsWith(".db") === true && (await this.list(place))?.length === 0;
  }

  /** Any other authority may be an alias, under which the run would not recognise someone's directory. */
  private async assertServed(place: QualifiedPath): Promise<void> {
    const served = [await this.resolve("/"), await this.configured(ROOT_DIR), ...(await this.warehouses())];
    if (served.some((each) => each?.fileSystem === place.fileSystem)) return;
    throw new Refusal(`may change ${uriOf(place)}, which is not on a file system of ${this.server.name}`);
  }

  /** A database may have been given the directory that Hive would choose for another name. */
  private async assertNoDatabaseIn(unit: QualifiedPath): Promise<void> {
    this.databaseHomes ??= this.otherDatabases().then((others) => databaseDirectories(this.server, others));
    for (const { by, location } of await this.databaseHomes) {
      if (contains(unit, await this.resolve(location))) throw new Refusal(`adds to ${uriOf(unit)}, which ${by} uses`);
    }
  }

  private async otherDatabases(): Promise<string[]> {
    return [...(await this.server.databases())].filter((name) => !this.ownDatabases.has(name));
  }

  private async assertUnoccupied(place: QualifiedPath): Promise<void> {
    const known: string[] = [];
    for (const directories of this.all()) known.push((await directories.resolve("/")).fileSystem);
    const mayBeHere = (fileSystem: string): boolean => HDFS_ALIAS.test(fileSystem) && !known.includes(fileSystem);
    for (const directories of this.all()) {
      directories.occupied ??= directories.findOccupied();
      for (const { by, place: theirs } of await directories.occupied) {
        const fileSystem = mayBeHere(theirs.fileSystem) ? place.fileSystem : theirs.fileSystem;
        if (overlaps({ ...theirs, fileSystem }, place)) throw new Refusal(`adds to ${uriOf(theirs)}, which ${by} uses`);
      }
    }
  }

  private async findOccupied(): Promise<{ by: string; place: QualifiedPath }[]> {
    const { server } = this;
    const others = await this.otherDatabases();
    const found = (await this.warehouses()).map((place) => ({ by: `the warehouse of ${server.name}`, place }));
    const cmRoot = await this.configured(CM_ROOT);
    if (cmRoot) found.push({ by: `change management on ${server.name}`, place: cmRoot });
    for (const { by, location } of await occupiedDirectories(server, others))
      found.push({ by, place: await this.resolve(location) });
    return found;
  }

  /** The deeper directory comes first, as one may lie inside the other. */
  private async warehouses(): Promise<QualifiedPath[]> {
    const places: QualifiedPath[] = [];
    for (const path of await this.server.warehouses()) places.push(await this.resolve(path));
    return places.sort((first, second) => second.names.length - first.names.length);
  }

  private async configured(key: string): Promise<QualifiedPath | undefined> {
    const path = await this.server.configured(key);
    return path ? this.resolve(path) : undefined;
  }

  private list(place: QualifiedPath): Promise<string[] | undefined> {
    return orUndefined(this.server.ls(uriOf(place)));
  }
}
