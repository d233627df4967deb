// Reads the directory of a table that is not transactional once, and from then on only the children that are new, so
// that an insert costs what it wrote. Any other change ends the following, and the directory is read from the start.

import type { FileStatus, TakeChanges } from "../../emulator/hdfs/namespace.js";
import type { Partition, Table } from "../../emulator/metastore/objects/objects.js";
import { type Codec, codecOf } from "../../emulator/storage/codec.js";
import type { FileRecords } from "../../emulator/storage/file-records.js";
import { FLUSH_LENGTH_SUFFIX } from "../../emulator/storage/layout.js";
import { type ReadSite, readChild } from "../../emulator/storage/reader.js";
import { fingerprintOfFiles, plus } from "../snapshot/fingerprint.js";
import type { PartitionSnapshot } from "../snapshot/snapshot.js";
import { LayeredSnapshot } from "./layered-snapshot.js";

interface Layer {
  readonly name: string;
  readonly files: readonly FileRecords[];
}

function filesOf(layers: Layer[]): FileRecords[] {
  return layers.sort((a, b) => (a.name < b.name ? -1 : 1)).flatMap(({ files }) => files);
}

/** Like a reader, it throws if it meets a file that cannot be read. */
export class PlainFollower {
  part!: PartitionSnapshot;
  private readonly location: string;
  private readonly codec: Codec;
  private readonly takeChanges: TakeChanges;
  private readonly layers: Layer[] = [];

  constructor(
    { capabilities }: ReadSite,
    private readonly directory: FileStatus,
    table: Table,
    private readonly partition: Partition | undefined,
    private readonly name: string,
  ) {
    const { sd } = partition ?? table;
    this.location = sd.location;
    this.codec = codecOf(table, sd, capabilities);
    this.takeChanges = directory.watchChildren();
    this.add(directory.children);
  }

  /** Takes in the new children. If it cannot, it gives false, and the caller needs a new follower. */
  follow({ hdfs, capabilities }: ReadSite, table: Table): boolean {
    const { directory, codec } = this;
    const { sd } = this.partition ?? table;
    if (hdfs.stat(this.location) !== directory || codecOf(table, sd, capabilities) !== codec) return false;
    const changes = [...this.takeChanges()];
    if (changes.some(([name, change]) => change !== "added" || name.endsWith(FLUSH_LENGTH_SUFFIX))) return false;
    const added = changes.flatMap(([name]) => directory.child(name) ?? []);
    if (added.length > 0) this.add(added);
    return true;
  }

  private add(children: readonly FileStatus[]): void {
    const { codec, directory, location, name, partition } = this;
    const earlier: PartitionSnapshot | undefined = this.part;
    const layers = children.map((child) => ({ name: child.name, files: readChild(codec, directory, location, child) }));
    const gained = layers.flatMap(({ files }) => files);
    const sum = plus(earlier?.rowSum ?? 0, fingerprintOfFiles(gained));
    for (const layer of layers) this.layers.push(layer);
    this.part = new LayeredSnapshot(name, partition, sum, earlier, gained, this.layers, filesOf);
  }
}
