// Hive lists a directory after every write to it, so its n-th write costs n. We get the same `numFiles` and
// `totalSize` by adding a write's files to the last count, provided that nothing else has changed since.

import { type Parameters, withParameters } from "../../../metastore/objects/objects.js";
import { accuracyOf, type Holder } from "../../../metastore/objects/statistics-accuracy.js";
import type { ValidWriteIds } from "../../../metastore/objects/valid-write-ids.js";
import type { HiveServer } from "../../hive-server.js";

interface Count {
  /** The directory's version when it was counted. */
  readonly version: number | undefined;
  /** The table's or partition's parameters, with `numFiles` and `totalSize`. */
  readonly parameters: Parameters;
  /**
   * The write id that made this count, if no other write to the table was open. Such a count is right even if stale.
   */
  readonly loneWriteId: number | undefined;
}

/** The last count of each directory, by cluster and location. */
const lastCounts = new WeakMap<HiveServer, Map<string, Count>>();

/** Follows one directory through one write. */
export class FileCounter {
  /** Undefined once anything but this write has changed the directory. */
  private last: Count | undefined;
  private expectedVersion: number | undefined;
  private paths: readonly string[] = [];

  constructor(
    private readonly server: HiveServer,
    private readonly location: string,
  ) {
    this.last = lastCounts.get(server)?.get(location);
    this.expectedVersion = this.last?.version;
    this.noticeOthers();
  }

  /** Call it after a yield, before the write changes the directory. */
  noticeOthers(): void {
    if (this.last && this.version !== this.expectedVersion) this.last = undefined;
  }

  /** The write has changed the directory, and has these files in it by now. */
  changed(paths: readonly string[]): void {
    this.paths = paths;
    if (this.last) this.expectedVersion = this.version;
  }

  /**
   * Adds this write's files to `numFiles` and `totalSize`. Returns undefined if the directory must be listed
   * instead.
   */
  addTo(holder: Holder, writeIds: ValidWriteIds | undefined): Holder | undefined {
    this.noticeOthers();
    const { last, paths, location, server } = this;
    const { numFiles, totalSize } = holder.parameters;
    if (!last || numFiles !== last.parameters.numFiles || totalSize !== last.parameters.totalSize) return undefined;
    const seesLoneWrite = last.loneWriteId !== undefined && writeIds?.isValid(last.loneWriteId);
    if (!seesLoneWrite && !accuracyOf(holder).basic) return undefined;
    const size = paths.reduce((sum, path) => sum + (server.hdfs.stat(`${location}/${path}`)?.length ?? 0), 0);
    return withParameters(holder, {
      numFiles: String(Number(numFiles) + paths.length),
      totalSize: String(Number(totalSize) + size),
    });
  }

  /** Saves the count for the next write. Call it once this write has removed its staging directory. */
  remember({ parameters }: Holder, loneWriteId: number | undefined): void {
    const counts = lastCounts.get(this.server) ?? new Map<string, Count>();
    lastCounts.set(this.server, counts.set(this.location, { version: this.version, parameters, loneWriteId }));
  }

  private get version(): number | undefined {
    return this.server.inspector.stat(this.location)?.version;
  }
}
