// An insert outside a transaction loses no rows. The other checks take what the source shows as the truth, so they
// cannot tell when an INSERT INTO deletes files. Left out: an overwrite, which can only keep too much.

import type { FileStatus } from "../../emulator/hdfs/namespace.js";
import { isHidden } from "../../emulator/hdfs/paths.js";
import { qualifiedName } from "../../emulator/metastore/objects/objects.js";
import type { PlainWriteObserver } from "../../emulator/storage/observed-write.js";
import type { ClusterHistory } from "../history/cluster-history.js";
import type { Judge } from "../verdicts/verdicts.js";
import { count } from "../verdicts/wording.js";

/** The names of a directory's visible children. It lists the directory once, and then looks only at what has changed. */
class Listing {
  readonly names: Set<string>;
  private readonly takeChanges: () => Set<string>;

  constructor(readonly directory: FileStatus) {
    this.names = new Set(directory.children.flatMap(({ name }) => (isHidden(name) ? [] : name)));
    this.takeChanges = directory.watchChildren();
  }

  /** Gives the names that have gone. */
  update(): string[] {
    const gone: string[] = [];
    for (const name of this.takeChanges()) {
      if (this.directory.child(name)) this.names.add(name);
      else if (this.names.delete(name)) gone.push(name);
    }
    return gone;
  }
}

export function plainWrites(history: ClusterHistory, judge: Judge): PlainWriteObserver {
  const { cluster } = history;
  const listings = new WeakMap<FileStatus, Listing>();
  return ({ table, location }) => {
    const directory = cluster.inspector.stat(location);
    const listing = directory && (listings.get(directory) ?? new Listing(directory));
    if (listing) listings.set(listing.directory, listing);
    listing?.update();
    const ofFailedWrites = history
      .table(table)
      ?.unlogged.writes.flatMap(({ path, process }) => (process === undefined ? [path] : []));
    return (added) => {
      if (!listing?.names.size) return;
      const isReplaced = cluster.inspector.stat(location) !== directory;
      const overwritten = isReplaced ? [...listing.names] : added.filter((name) => listing.names.has(name));
      const lost = [...new Set([...overwritten, ...listing.update()])].sort();
      if (lost.length === 0) return judge.held();
      // Nobody was promised the rows of a statement that failed.
      if (lost.every((name) => ofFailedWrites?.includes(`${location}/${name}`))) return judge.skipped("unlogged-write");
      judge.violated(`${cluster.name} ${location}`, () => ({
        table: qualifiedName(table),
        message: `On ${cluster.name} an insert has deleted ${count(lost.length, "older file")}.`,
        cause: `The first is ${location}/${lost[0]}.`,
      }));
    };
  };
}
